"""The fields of records, written from their declarations by `cargo xtask snapshot`."""

# ruff: noqa: UP013
from typing import Any, NotRequired, TypedDict

StarFields = TypedDict(
    "StarFields",
    {
        "id": int,
        "code": str,
        "name": str,
        "type": str,
        "class": str,
        "color": str,
        "mass_sun": float,
        "radius_sun": float,
        "temperature_k": float,
        "luminosity_sun": float,
        "position_ly": list[float],
        "spectral_type": NotRequired[str],
        "stage": NotRequired[str],
        "age_gyr": NotRequired[float],
        "lifetime_gyr": NotRequired[float | None],
        "metallicity_dex": NotRequired[float],
    },
)

SystemFields = TypedDict(
    "SystemFields",
    {
        "planet_count": int,
        "seed": str,
        "galaxy_seed": str,
        "habitable_zone_au": list[float],
    },
)

OrbitFields = TypedDict(
    "OrbitFields",
    {
        "semi_major_axis_au": float,
        "eccentricity": float,
        "inclination_deg": float,
        "ascending_node_deg": float,
        "periapsis_argument_deg": float,
        "mean_anomaly_deg": float,
        "year_days": float,
    },
)

BodyFields = TypedDict(
    "BodyFields",
    {
        "address": str,
        "name": str,
        "seed": str,
        "kind": str,
        "blueprint": str,
        "gaseous": bool,
        "radius_km": float,
        "mass_kg": float,
        "gravity_m_s2": float,
        "host_mass_sun": NotRequired[float],
        "day_hours": float,
        "albedo": float,
        "equilibrium_temperature_k": float,
        "temperature_k": float,
        "pressure_bar": float,
        "composition": dict[str, float],
        "atmosphere": dict[str, float],
        "volcanism": int,
        "radiation": float,
        "biosphere_aggression": float,
        "explore_difficulty": float,
        "detection_difficulty": float,
        "in_habitable_zone": bool,
        "population": int,
        "explore_stage": str,
        "sunlight_earth": NotRequired[float],
        "axial_tilt_deg": NotRequired[float],
        "spin_axis": NotRequired[list[float]],
        "spin_phase_deg": NotRequired[float],
        "tidally_locked": NotRequired[bool],
        "turns_per_orbit": NotRequired[float | None],
        "air": NotRequired[str | None],
        "water_fraction": NotRequired[float],
        "ocean_fraction": NotRequired[float],
        "liquid": NotRequired[str | None],
        "liquid_fraction": NotRequired[float],
        "ice_fraction": NotRequired[float],
        "habitability": NotRequired[float],
        "biosphere": NotRequired[float],
        "surface": NotRequired[dict[str, Any]],
        "rings": list[dict[str, Any]],
    },
)
