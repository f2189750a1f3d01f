//! The record of one star.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use pcg_astro::orbit::Orbit;
use pcg_astro::star::{black_body_color, habitable_zone_au, spectral_class};
use pcg_core::{Interval, Rgb, Seed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Address, FieldValues, Key, Member, Source, StarType, Subject, Value};

/// A system's primary star, or one of its companions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Star<'w> {
    pub(crate) source: &'w dyn Source,
    pub(crate) row: &'w StarType,
    /// 0 for the primary, 1 for `B`, and so on.
    pub(crate) rank: u8,
    /// The system's id, counted from 1.
    pub id: u64,
    /// The seed from which the star and its planets come. Derive a game's own values from it.
    pub seed: Seed,
    /// The system's place in the galaxy, with Y up.
    pub position_ly: [f64; 3],
    /// The mass.
    pub mass_sun: f64,
    /// The radius.
    pub radius_sun: f64,
    /// The effective temperature.
    pub temperature_k: f64,
    /// The luminosity.
    pub luminosity_sun: f64,
    /// Its age and make-up. The classic preset has none.
    pub evolution: Option<Evolution>,
    /// A companion's orbit about the stars within it.
    pub orbit: Option<Orbit>,
}

/// How far through its life a star is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evolution {
    /// Its stage of life.
    pub stage: Stage,
    /// The time since it formed, in billions of years.
    pub age_gyr: f64,
    /// The age at which it will stop burning. Brown dwarfs and remnants have none.
    pub lifetime_gyr: Option<f64>,
    /// Its iron relative to the Sun's, as a power of ten.
    pub metallicity_dex: f64,
}

/// A stage in a star's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// Too light to burn hydrogen, and cooling for ever.
    BrownDwarf,
    /// Burning hydrogen in its core.
    MainSequence,
    /// Starting to swell, with its core's hydrogen spent.
    Subgiant,
    /// Swollen and cool.
    Giant,
    /// A massive star near its end.
    Supergiant,
    /// The cooling core of a dead star.
    WhiteDwarf,
    /// What a supernova leaves.
    NeutronStar,
    /// What the heaviest stars leave.
    BlackHole,
}

impl Stage {
    /// Every stage, with its name in records.
    pub(crate) const NAMES: [(Self, &str); 8] = [
        (Self::BrownDwarf, "brown-dwarf"),
        (Self::MainSequence, "main-sequence"),
        (Self::Subgiant, "subgiant"),
        (Self::Giant, "giant"),
        (Self::Supergiant, "supergiant"),
        (Self::WhiteDwarf, "white-dwarf"),
        (Self::NeutronStar, "neutron-star"),
        (Self::BlackHole, "black-hole"),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(stage, _)| *stage == self).map_or("", |(_, name)| name)
    }
}

impl<'w> Star<'w> {
    /// Its address, such as `42` or `42B`.
    pub fn address(&self) -> Address {
        self.source.address(self.id, self.member())
    }

    /// Its catalogue code, such as `GSC_42`. That of an added system is its row's id.
    pub fn code(&self) -> impl Display + use<'w> {
        self.source.code(self.id, self.member())
    }

    /// Its display name.
    pub fn name(&self) -> impl Display + use<'w> {
        self.source.name(self.id, self.member())
    }

    /// The id of its row in the star table.
    pub fn type_id(&self) -> &'w str {
        &self.row.id
    }

    /// Its spectral class, such as `G`.
    pub fn class(&self) -> &'w str {
        self.stated_class().unwrap_or_else(|| spectral_class(self.temperature_k).0)
    }

    /// The class that it or its type has been given.
    fn stated_class(&self) -> Option<&'w str> {
        // A letter follows a given temperature. A class such as a white dwarf's does not.
        let follows = |class: &str| {
            self.has_untypical_temperature() && class.len() == 1 && "OBAFGKMLTY".contains(class)
        };
        let typical = || self.row.class.as_deref().filter(|class| !follows(class));
        self.given().text(Key::Class).or_else(typical)
    }

    /// Its class, subclass and size, such as `G2V` or `K0III`, where it has them.
    pub fn spectral_type(&self) -> impl Display + use<'w> {
        let (natural, subclass) = spectral_class(self.temperature_k);
        let class = self.stated_class().unwrap_or(natural);
        let size = match self.evolution.map(|evolution| evolution.stage) {
            _ if class != natural => None,
            Some(Stage::BrownDwarf) => Some(""),
            Some(Stage::MainSequence) => Some("V"),
            Some(Stage::Subgiant) => Some("IV"),
            Some(Stage::Giant) => Some("III"),
            Some(Stage::Supergiant) => Some("I"),
            _ => None,
        };
        fmt::from_fn(move |formatter| match size {
            Some(size) => {
                formatter.write_str(class)?;
                formatter.write_char(char::from(b'0' + subclass))?;
                formatter.write_str(size)
            }
            None => formatter.write_str(class),
        })
    }

    /// Its colour at full brightness.
    pub fn color(&self) -> Rgb {
        let given = self.given().text(Key::Color).and_then(|text| text.parse().ok());
        let color = given.or_else(|| self.row.color.filter(|_| !self.has_untypical_temperature()));
        color.unwrap_or_else(|| black_body_color(self.temperature_k))
    }

    /// Its light in the V band, relative to a star of absolute magnitude 0.
    pub fn visual_light(&self) -> f64 {
        pcg_astro::photometry::visual_light(self.luminosity_sun, self.temperature_k)
    }

    /// The distances at which its light alone would let an Earth-like planet keep liquid water.
    pub fn habitable_zone_au(&self) -> Interval {
        habitable_zone_au(self.luminosity_sun, self.temperature_k)
    }

    /// The table of a game's own values that edits or its author have given it.
    pub fn data(&self) -> Option<&'w Value> {
        self.given().get(Key::Data)
    }

    /// The values of the traits that packs give it, by id. A companion has none.
    pub fn traits(&self) -> BTreeMap<&'w str, Value> {
        self.source.traits(&Subject::star(self))
    }

    fn given(&self) -> &'w FieldValues {
        self.source.given(self.id, self.member())
    }

    /// Whether it has been given a temperature outside its type's range.
    fn has_untypical_temperature(&self) -> bool {
        let is_typical =
            |kelvin| self.row.temperature_k.is_some_and(|range| range.contains(kelvin));
        self.given().number(Key::StarTemperature).is_some_and(|kelvin| !is_typical(kelvin))
    }

    pub(crate) fn member(&self) -> Member {
        if self.rank == 0 { Member::Star } else { Member::Companion(self.rank) }
    }
}

/// The distance between two points.
#[inline]
pub fn distance(from: [f64; 3], to: [f64; 3]) -> f64 {
    let [x, y, z] = std::array::from_fn(|axis| to[axis] - from[axis]);
    (x * x + y * y + z * z).sqrt()
}
