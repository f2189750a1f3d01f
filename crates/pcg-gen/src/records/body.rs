//! The record of one planet or moon.

use std::collections::BTreeMap;
use std::fmt::Display;

use pcg_astro::interior::MakeUp;
use pcg_astro::orbit::Orbit;
use pcg_astro::planet::volume_m3;
use pcg_core::Seed;
use serde::Serialize;

use super::{Address, Bodies, Composition, FieldValues, Key, Member, Source, Value};

/// A planet or a moon.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body<'w> {
    pub(crate) source: &'w dyn Source,
    pub(crate) star_id: u64,
    pub(crate) member: Member,
    pub(crate) origin: Option<Origin>,
    /// The seed from which it comes. Derive a game's own values from it.
    pub seed: Seed,
    /// The id of its row in the planet table.
    pub kind: &'w str,
    /// The id of its row in the blueprint table.
    pub blueprint: &'w str,
    /// Whether it lacks a solid surface.
    pub gaseous: bool,
    /// The mean radius.
    pub radius_km: f64,
    /// The mass.
    pub mass_kg: f64,
    /// The pull of gravity at the surface.
    pub gravity_m_s2: f64,
    /// A planet's orbit about its star, or a moon's about its planet.
    pub orbit: Orbit,
    /// The total mass that a planet orbits, when that is more than the primary star.
    pub host_mass_sun: Option<f64>,
    /// The time for one turn on its axis.
    pub day_hours: f64,
    /// The share of light that it reflects.
    pub albedo: f64,
    /// The temperature that starlight alone would give it.
    pub equilibrium_temperature_k: f64,
    /// The mean temperature at the surface.
    pub temperature_k: f64,
    /// The air pressure at the surface.
    pub pressure_bar: f64,
    /// What it is made of.
    pub composition: Composition<'w>,
    /// What its air is made of. Empty if it has none.
    pub atmosphere: Composition<'w>,
    /// From 0, dead, to 10.
    pub volcanism: u8,
    /// From about 0.1, harmless, to 10, lethal.
    pub radiation: f64,
    /// How hostile its life is, from 0 to 10.
    pub biosphere_aggression: f64,
    /// How hard it is to explore.
    pub explore_difficulty: f64,
    /// How hard it is to find.
    pub detection_difficulty: f64,
    /// Whether its distance from its star lies in the habitable zone.
    pub in_habitable_zone: bool,
    /// How many live there. 0 unless the world has `settlement` rows.
    pub population: u64,
    /// How well it is known. `not-detected` as generated.
    pub explore_stage: &'w str,
    /// Its spin, water and life. The classic preset has none.
    pub environment: Option<Environment<'w>>,
    /// Its moons, counted outward.
    pub moons: Bodies<'w>,
    /// Its rings, counted outward.
    pub rings: Vec<Ring>,
}

/// What the realistic preset adds to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Environment<'w> {
    /// The light that it gets from all of its system's stars, relative to Earth's.
    pub sunlight_earth: f64,
    /// The angle between its spin and its orbit.
    pub axial_tilt_deg: f64,
    /// Whether it keeps one face to what it orbits.
    pub tidally_locked: bool,
    /// How often it turns in each orbit, where tides have set that: 1 if it is locked.
    pub turns_per_orbit: Option<f64>,
    /// The id of its row in the air table, if it has air.
    pub air: Option<&'w str>,
    /// The share of its mass that is water, frozen or not.
    pub water_fraction: f64,
    /// The share of its surface under liquid water.
    pub ocean_fraction: f64,
    /// The share of its surface under ice.
    pub ice_fraction: f64,
    /// How well people could live there, from 0 to 1.
    pub habitability: f64,
    /// How far life has spread, from 0 to 1.
    pub biosphere: f64,
}

/// What the surveyed method must know to work a body out again, and its record does not show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    /// The position in the planet table of the kind that it formed as.
    pub kind: usize,
    pub make_up: MakeUp,
    /// Its pressure if none of its air were frozen.
    pub thawed_bar: f64,
}

/// A ring in a planet's equatorial plane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ring {
    /// The inner edge, from the planet's centre.
    pub inner_km: f64,
    /// The outer edge.
    pub outer_km: f64,
    /// The share of light that it blocks.
    pub opacity: f64,
}

/// Resetting in place is much faster than moving a blank body in, so both come from one list.
macro_rules! blank_values {
    ($($field:ident: $value:expr,)+) => {
        impl<'w> Body<'w> {
            /// A body with no values yet.
            pub(crate) fn blank(source: &'w dyn Source) -> Self {
                let (composition, atmosphere, moons, rings) = Default::default();
                Self { source, composition, atmosphere, moons, rings, $($field: $value),+ }
            }

            /// Makes this blank again, but keeps the memory of its lists.
            #[inline(always)]
            pub(crate) fn reset(&mut self, source: &'w dyn Source) {
                self.source = source;
                self.composition.clear();
                self.atmosphere.clear();
                self.moons.clear();
                self.rings.clear();
                $(self.$field = $value;)+
            }
        }
    };
}

blank_values! {
    star_id: 0,
    member: Member::Star,
    origin: None,
    seed: Seed::default(),
    kind: "",
    blueprint: "",
    gaseous: false,
    radius_km: 0.0,
    mass_kg: 0.0,
    gravity_m_s2: 0.0,
    orbit: Orbit::default(),
    host_mass_sun: None,
    day_hours: 0.0,
    albedo: 0.0,
    equilibrium_temperature_k: 0.0,
    temperature_k: 0.0,
    pressure_bar: 0.0,
    volcanism: 0,
    radiation: 0.0,
    biosphere_aggression: 0.0,
    explore_difficulty: 0.0,
    detection_difficulty: 0.0,
    in_habitable_zone: false,
    population: 0,
    explore_stage: "not-detected",
    environment: None,
}

impl<'w> Body<'w> {
    /// Its address, such as `42.3`.
    pub fn address(&self) -> Address {
        self.source.address(self.star_id, self.member)
    }

    /// Which of its system's members it is.
    pub fn member(&self) -> Member {
        self.member
    }

    /// Its display name.
    pub fn name(&self) -> impl Display + use<'w> {
        self.source.name(self.star_id, self.member)
    }

    /// The name that an edit or its author has given it.
    pub fn given_name(&self) -> Option<&'w str> {
        self.given().text(Key::Name)
    }

    /// The table of a game's own values that edits or its author have given it.
    pub fn data(&self) -> Option<&'w Value> {
        self.given().get(Key::Data)
    }

    /// The table of the overrides that its blueprint has been given.
    pub fn surface_overrides(&self) -> Option<&'w Value> {
        self.given().get(Key::Surface)
    }

    /// As [`System::traits_of`](super::System::traits_of), but it has to generate the system again.
    pub fn traits(&self) -> BTreeMap<&'w str, Value> {
        self.source.system(self.star_id).map(|system| system.traits_of(self)).unwrap_or_default()
    }

    pub(crate) fn given(&self) -> &'w FieldValues {
        self.source.given(self.star_id, self.member)
    }

    /// What its seas are of, and the share of its surface that they cover.
    ///
    /// A body with no liquid water may have its blueprint's liquid, such as lava, wherever it has no ice.
    pub fn liquid(&self) -> Option<(&'w str, f64)> {
        let known = self.environment?;
        if known.ocean_fraction > 0.0 {
            return Some(("water", known.ocean_fraction));
        }
        let (name, fraction) = self.source.other_liquid(self)?;
        Some((name, fraction.min(1.0 - known.ice_fraction))).filter(|&(_, share)| share > 0.0)
    }

    /// Its volume.
    pub fn volume_m3(&self) -> f64 {
        volume_m3(self.radius_km)
    }

    /// Its mean density.
    pub fn density_kg_m3(&self) -> f64 {
        self.mass_kg / self.volume_m3()
    }

    /// Whether anyone lives there.
    pub fn is_populated(&self) -> bool {
        self.population > 0
    }
}
