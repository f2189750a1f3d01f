"""The types of records. They are plain dicts, with the keys that the `pcg` command prints."""

from typing import Any, NotRequired, TypeAlias, TypedDict

from ._fields import BodyFields, OrbitFields, StarFields, SystemFields

Record: TypeAlias = dict[str, Any]


class _Host(TypedDict, total=False):
    traits: dict[str, str | float | bool]
    data: Record
    entities: list[Record]
    entity_counts: dict[str, int]


class _Orbiter(OrbitFields, total=False):
    position_au: list[float]
    velocity_km_s: list[float]


class Star(StarFields, _Host, total=False):
    region: str | None
    faction: str | None
    influence: float
    frontier: bool
    capital: str | None
    capital_ly: float | None


class Primary(Star, SystemFields):
    """The star of a whole system's record."""


class Neighbour(Star):
    distance_ly: float


class Stop(Star):
    jump_ly: float


class Body(BodyFields, _Orbiter, _Host):
    """A planet or moon."""

    moons: list["Body"]


class Companion(Star, _Orbiter):
    address: str
    seed: str
    planets: NotRequired[list[Body]]


class Belt(_Host):
    address: NotRequired[str]
    kind: str
    inner_au: float
    outer_au: float
    mass_kg: float


class System(TypedDict):
    star: Primary
    companions: list[Companion]
    planets: list[Body]
    belts: list[Belt]


class Drop(TypedDict):
    item: str
    count: int
    name: NotRequired[str]
    stats: NotRequired[dict[str, float]]
    parts: NotRequired[list[Record]]


class Roll(TypedDict):
    drops: list[Drop]


class Rolls(TypedDict):
    """Give `state` to the next call, so that bags, pity and unique drops carry on."""

    rolls: list[Roll]
    state: Record


class ItemOdds(TypedDict):
    item: str
    chance: float
    mean_count: float
    chance_error: NotRequired[float]
    mean_count_error: NotRequired[float]
    waits: NotRequired[dict[str, Record]]


class Odds(TypedDict):
    table: str
    items: list[ItemOdds]
    empty_chance: float
    empty_chance_error: NotRequired[float]
    depends_on_state: bool
    exact: bool
    simulated_rolls: NotRequired[int]
    simulated_players: NotRequired[int]


class GroundPoint(TypedDict):
    lat: float
    lon: float
    height_m: float
    slope_deg: float
    biome: str
    material: str
    water: str
    water_depth_m: float
    temperature_k: float
    rain_mm: float
    koppen: str | None
    sun_altitude_deg: float
    sun_azimuth_deg: float


class SkyBody(TypedDict):
    """A sun, planet or moon of the viewer's own system."""

    address: str
    name: str
    kind: str
    magnitude: float
    diameter_deg: float
    phase: float
    distance_au: float
    direction: list[float]
    altitude_deg: NotRequired[float]
    azimuth_deg: NotRequired[float]
    light_direction: list[float]
