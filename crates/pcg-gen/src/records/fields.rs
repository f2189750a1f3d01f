//! Every field of a star, system and body, declared once, in the order of their records.
//!
//! A new field needs one entry here, with `.since` and the newest edition's number. Its comment is
//! its description in the manual and the schema.

use std::fmt::Display;

use pcg_astro::constants::EARTH_MASS_KG;
use pcg_astro::orbit::Orbit;

use super::datum::Text::{Color, OfBody, OfStar, Seed};
use super::declaration::Read;
use super::{BODY, Datum, ENTITY, FieldType, Form, PRIMARY, RecordField, distance};

const FRACTION: Form = Form::Number(0.0, 1.0);
const ANGLE: Form = Form::Angle;
const TILT: Form = Form::Number(0.0, 180.0);
const KELVIN: Form = Form::Number(2.0, 1e8);
const LEVEL: Form = Form::Number(0.0, 1e15);
const LENGTH: Form = Form::Number(1e-9, 1e12);
const RING: &[(&str, Form)] = &[("inner_km", LENGTH), ("outer_km", LENGTH), ("opacity", FRACTION)];
const BELT: &[(&str, Form)] = &[
    ("inner_au", LENGTH),
    ("outer_au", LENGTH),
    ("kind", Form::Text),
    ("mass_kg", Form::Number(0.0, 1e32)),
];

/// `field!(Body "name", Number = |body| value)` wraps the value as a `Datum` of that type.
/// With `=>` in place of `=`, the closure gives the `Datum` itself.
macro_rules! field {
    ($part:ident $name:literal, $kind:ident = |$($from:pat_param),+| $value:expr) => {
        field!($part $name, $kind => |$($from),+| Datum::$kind($value))
    };
    ($part:ident $name:literal, $kind:ident => $read:expr) => {
        RecordField::new($name, FieldType::$kind, Read::$part($read))
    };
}

const fn orbit(name: &'static str, read: fn(&Orbit) -> f64, form: Form) -> RecordField {
    RecordField::new(name, FieldType::Number, Read::Orbit(read)).cause(form)
}

/// A field that several kinds of record can be given, and each reads in its own way.
const fn given(name: &'static str, kind: FieldType, form: Form) -> RecordField {
    RecordField::new(name, kind, Read::Never).settable(form)
}

macro_rules! declare {
    ($($(#[doc = $about:literal])+ $key:ident: $field:expr;)+) => {
        /// A field's position in `FIELDS`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Key { $($key),+ }

        pub(super) static FIELDS: &[RecordField] =
            &[$(RecordField { key: Key::$key, about: concat!($($about),+), ..$field }),+];
    };
}

declare! {
    /// Its display name, which is also an address.
    Name: given("name", FieldType::Text, Form::Text);
    /// Whether it is taken out of the world.
    Removed: given("remove", FieldType::Flag, Form::Flag);
    /// A game's own values.
    Data: given("data", FieldType::Table, Form::Table);
    /// Values for its traits, by id.
    Traits: given("traits", FieldType::Table, Form::Table).only_on(PRIMARY | BODY);
    /// Its belts of rubble, counted outward.
    Belts: given("belts", FieldType::List, Form::Bands(BELT)).only_on(PRIMARY);
    /// The id of the faction that holds it, or `none`.
    Faction: given("faction", FieldType::Text, Form::Row("faction")).only_on(PRIMARY).since(2);
    /// Values for an entity's fields, by id.
    Fields: given("fields", FieldType::Table, Form::Table).only_on(ENTITY);

    /// The system's id, counted from 1.
    Id: field!(Star "id", Whole = |star| star.id);
    /// Its catalogue code, such as `GSC_42`.
    Code: field!(Star "code", Text => |star| OfStar(star, |star, to| star.code().fmt(to)).into());
    /// Its display name.
    StarName: field!(Star "name", Text => |star| OfStar(star, |it, to| it.name().fmt(to)).into());
    /// The id of its row in the `star` table.
    Type: field!(Star "type", Text = |star| star.type_id()).cause(Form::Row("star"));
    /// Its spectral class, such as `G`.
    Class: field!(Star "class", Text = |star| star.class()).settable(Form::Text);
    /// Its colour at full brightness, as `#rrggbb`.
    Color: field!(Star "color", Text => |star| Color(star.color()).into()).settable(Form::Color);
    /// Its mass.
    MassSun: field!(Star "mass_sun", Number = |star| star.mass_sun).cause(Form::Number(1e-3, 1e10));
    /// Its radius.
    RadiusSun: field!(Star "radius_sun", Number = |star| star.radius_sun)
        .cause(Form::Number(1e-7, 1e5));
    /// Its effective temperature.
    StarTemperature: field!(Star "temperature_k", Number = |star| star.temperature_k).cause(KELVIN);
    /// Its luminosity.
    Luminosity: field!(Star "luminosity_sun", Number = |star| star.luminosity_sun)
        .cause(Form::Number(1e-20, 1e12));
    /// The system's place in the galaxy, with Y up.
    Position: field!(Star "position_ly", Vector = |star| star.position_ly)
        .settable(Form::Position)
        .only_on(PRIMARY);
    /// The x of `position_ly`.
    X: field!(Star "x_ly", Number = |star| star.position_ly[0]).only_in_queries();
    /// The y of `position_ly`.
    Y: field!(Star "y_ly", Number = |star| star.position_ly[1]).only_in_queries();
    /// The z of `position_ly`.
    Z: field!(Star "z_ly", Number = |star| star.position_ly[2]).only_in_queries();
    /// Its distance from the galaxy's centre.
    FromCentre: field!(Star "from_centre_ly", Number = |star| distance(star.position_ly, [0.0; 3]))
        .only_in_queries();
    /// Its class, subclass and size, such as `G2V`. Classic records leave it out.
    SpectralType: field!(Star "spectral_type", Text => |star| {
        OfStar(star, |star, to| star.spectral_type().fmt(to)).into()
    });
    /// Its stage of life, such as `main-sequence`.
    Stage: field!(Evolution "stage", Text = |life| life.stage.name());
    /// The time since it formed.
    Age: field!(Evolution "age_gyr", Number = |life| life.age_gyr).cause(Form::Number(1e-6, 1e3));
    /// The age at which it will stop burning. Null for brown dwarfs and remnants.
    Lifetime: field!(Evolution "lifetime_gyr", Number => |life| {
        life.lifetime_gyr.map_or(Datum::Null, Datum::Number)
    });
    /// Its iron relative to the Sun's, as a power of ten.
    Metallicity: field!(Evolution "metallicity_dex", Number = |life| life.metallicity_dex)
        .cause(Form::Number(-5.0, 1.0));

    /// How many planets it has, not counting those of its companions.
    PlanetCount: field!(System "planet_count", Whole = |system| system.planets.len() as u64);
    /// How many companion stars it has.
    CompanionCount: field!(System "companion_count", Whole = |it| it.companions.len() as u64)
        .only_in_queries();
    /// How many belts it has.
    BeltCount: field!(System "belt_count", Whole = |system| system.belts.len() as u64)
        .only_in_queries();
    /// The seed that the system comes from. Derive a game's own values from it.
    SystemSeed: field!(System "seed", Text => |it| Seed(it.star.seed).into()).not_in_queries();
    /// The seed of the whole world.
    GalaxySeed: field!(System "galaxy_seed", Text => |it| Seed(it.star.source.world_seed()).into())
        .not_in_queries();
    /// Where its light alone would let an Earth-like planet keep liquid water.
    HabitableZone: field!(System "habitable_zone_au", Range = |it| it.star.habitable_zone_au());

    /// Its address, such as `42.3`.
    Address: field!(Body "address", Text => |body| OfBody(body, |it, to| it.address().fmt(to)).into());
    /// Its display name.
    BodyName: field!(Body "name", Text => |body| OfBody(body, |it, to| it.name().fmt(to)).into());
    /// The seed that it comes from. Derive a game's own values from it.
    BodySeed: field!(Body "seed", Text => |body| Seed(body.seed).into()).not_in_queries();
    /// The id of its row in the `planet` table.
    Kind: field!(Body "kind", Text = |body| body.kind).cause(Form::Row("planet"));
    /// The id of its row in the `blueprint` table.
    Blueprint: field!(Body "blueprint", Text = |it| it.blueprint).settable(Form::Row("blueprint"));
    /// Whether it lacks a solid surface.
    Gaseous: field!(Body "gaseous", Flag = |body| body.gaseous).cause(Form::Flag);
    /// Whether it is a planet.
    IsPlanet: field!(Body "is_planet", Flag = |body| body.member.is_planet())
        .only_in_queries();
    /// Whether it is a moon.
    IsMoon: field!(Body "is_moon", Flag = |body| body.member.is_moon()).only_in_queries();
    /// Whether it, or its planet, orbits a companion star.
    OfCompanion: field!(Body "orbits_companion", Flag = |body| body.member.under_star().0 > 0)
        .only_in_queries()
        .since(2);
    /// Its mean radius.
    Radius: field!(Body "radius_km", Number = |body| body.radius_km).cause(Form::Number(1e-3, 1e7));
    /// Its mass.
    Mass: field!(Body "mass_kg", Number = |body| body.mass_kg).cause(Form::Number(1.0, 1e32));
    /// Its mass, in Earths.
    MassEarth: field!(Body "mass_earth", Number = |it| it.mass_kg / EARTH_MASS_KG).only_in_queries();
    /// Its mean density.
    Density: field!(Body "density_kg_m3", Number = |body| body.density_kg_m3()).only_in_queries();
    /// The pull of gravity at its surface.
    Gravity: field!(Body "gravity_m_s2", Number = |body| body.gravity_m_s2)
        .cause(Form::Number(1e-9, 1e12));

    /// Half the long axis of its orbit. A moon's orbit is about its planet.
    Axis: orbit("semi_major_axis_au", |it| it.semi_major_axis_au, Form::Number(1e-9, 1e7));
    /// From 0, a circle, to just under 1.
    Eccentricity: orbit("eccentricity", |orbit| orbit.eccentricity, Form::Number(0.0, 0.999));
    /// The tilt of its orbit from the XZ plane.
    Inclination: orbit("inclination_deg", |orbit| orbit.inclination_deg, TILT);
    /// The angle from +X to where it rises through the XZ plane.
    Node: orbit("ascending_node_deg", |orbit| orbit.ascending_node_deg, ANGLE);
    /// The angle from the ascending node to its closest approach.
    Periapsis: orbit("periapsis_argument_deg", |orbit| orbit.periapsis_argument_deg, ANGLE);
    /// How far through its orbit it is on day 0.
    Anomaly: orbit("mean_anomaly_deg", |orbit| orbit.mean_anomaly_deg, ANGLE);
    /// The time for one orbit.
    Year: orbit("year_days", |orbit| orbit.period_days, Form::Number(1e-6, 1e15));

    /// The total mass that a planet orbits. Left out unless that is more than the primary star.
    HostMass: field!(Body "host_mass_sun", Number => |body| {
        body.host_mass_sun.map_or(Datum::Absent, Datum::Number)
    });
    /// The time for one turn on its axis.
    Day: field!(Body "day_hours", Number = |body| body.day_hours).cause(Form::Number(1e-3, 1e15));
    /// The share of light that it reflects.
    Albedo: field!(Body "albedo", Number = |body| body.albedo).cause(Form::Number(0.001, 0.999));
    /// The temperature that starlight alone would give it.
    Equilibrium: field!(Body "equilibrium_temperature_k", Number = |it| it.equilibrium_temperature_k)
        .cause(KELVIN);
    /// The mean temperature at its surface.
    Temperature: field!(Body "temperature_k", Number = |body| body.temperature_k).cause(KELVIN);
    /// The air pressure at its surface.
    Pressure: field!(Body "pressure_bar", Number = |body| body.pressure_bar)
        .cause(Form::Number(0.0, 1e12));
    /// What it is made of.
    Composition: field!(Body "composition", Shares = |body| &body.composition).cause(Form::Shares);
    /// What its air is made of. Empty if it has none.
    Atmosphere: field!(Body "atmosphere", Shares = |body| &body.atmosphere).settable(Form::Shares);
    /// Whether it has air.
    HasAtmosphere: field!(Body "has_atmosphere", Flag = |body| !body.atmosphere.is_empty())
        .only_in_queries();
    /// From 0, dead, to 10.
    Volcanism: field!(Body "volcanism", Whole = |body| body.volcanism.into())
        .cause(Form::Whole(0.0, 10.0));
    /// From about 0.1, harmless, to 10, lethal.
    Radiation: field!(Body "radiation", Number = |body| body.radiation).cause(LEVEL);
    /// How hostile its life is, from 0 to 10.
    Aggression: field!(Body "biosphere_aggression", Number = |body| body.biosphere_aggression)
        .cause(LEVEL);
    /// How hard it is to explore.
    Explore: field!(Body "explore_difficulty", Number = |it| it.explore_difficulty).settable(LEVEL);
    /// How hard it is to find.
    Detection: field!(Body "detection_difficulty", Number = |body| body.detection_difficulty)
        .settable(LEVEL);
    /// Whether its distance from its star lies in the habitable zone.
    InHabitableZone: field!(Body "in_habitable_zone", Flag = |body| body.in_habitable_zone)
        .settable(Form::Flag);
    /// How many live there. 0 unless the world has `settlement` rows.
    Population: field!(Body "population", Whole = |body| body.population)
        .settable(Form::Whole(0.0, 9_007_199_254_740_992.0));
    /// How well it is known. `not-detected` as generated.
    ExploreStage: field!(Body "explore_stage", Text = |it| it.explore_stage).settable(Form::Text);
    /// How many moons it has.
    MoonCount: field!(Body "moon_count", Whole = |body| body.moons.len() as u64).only_in_queries();
    /// How many rings it has.
    RingCount: field!(Body "ring_count", Whole = |body| body.rings.len() as u64).only_in_queries();

    /// The starlight that it gets, relative to Earth's.
    Sunlight: field!(Environment "sunlight_earth", Number = |_, known| known.sunlight_earth);
    /// The angle between its spin and its orbit.
    Tilt: field!(Environment "axial_tilt_deg", Number = |_, known| known.axial_tilt_deg).cause(TILT);
    /// Its north pole, as a unit vector. Its rings and moons lie about this.
    SpinAxis: field!(Environment "spin_axis", Vector = |body, _| body.spin_axis())
        .cause(Form::Direction)
        .since(2);
    /// How far east of where its equator rises through the XZ plane longitude 0 lies, on day 0.
    SpinPhase: field!(Environment "spin_phase_deg", Number = |body, _| body.spin().phase_deg)
        .settable(ANGLE)
        .since(2);
    /// Whether it keeps one face to what it orbits.
    Locked: field!(Environment "tidally_locked", Flag = |_, it| it.tidally_locked).cause(Form::Flag);
    /// How often it turns in each orbit, where tides have set that: 1 if it is locked, 1.5 for Mercury. Otherwise null.
    Turns: field!(Environment "turns_per_orbit", Number => |_, known| {
        known.turns_per_orbit.map_or(Datum::Null, Datum::Number)
    })
    .since(2);
    /// The id of its row in the `air` table. With no air it is null, or `none` in queries and edits.
    Air: field!(Environment "air", Text => |_, known| known.air.map_or(Datum::Null, Datum::Text))
        .cause(Form::Row("air"));
    /// The share of its mass that is water, frozen or not.
    Water: field!(Environment "water_fraction", Number = |_, it| it.water_fraction).cause(FRACTION);
    /// The share of its surface under liquid water.
    Ocean: field!(Environment "ocean_fraction", Number = |_, it| it.ocean_fraction).cause(FRACTION);
    /// What its seas are of, such as `water` or `lava`. With no seas it is null, or `none` in queries.
    Liquid: field!(Environment "liquid", Text => |body, _| body.liquid().map_or(Datum::Null, |it| Datum::Text(it.0)))
        .since(2);
    /// The share of its surface under that liquid, without what is frozen over.
    LiquidFraction: field!(Environment "liquid_fraction", Number = |body, _| body.liquid().map_or(0.0, |it| it.1))
        .since(2);
    /// The share of its surface under ice.
    Ice: field!(Environment "ice_fraction", Number = |_, known| known.ice_fraction).cause(FRACTION);
    /// How well people could live there, from 0 to 1.
    Habitability: field!(Environment "habitability", Number = |_, known| known.habitability)
        .cause(FRACTION);
    /// How far life has spread, from 0 to 1.
    Biosphere: field!(Environment "biosphere", Number = |_, known| known.biosphere).cause(FRACTION);

    /// Overrides of its blueprint. Left out unless it has been given some.
    Surface: field!(Body "surface", Table => |body| {
        body.surface_overrides().map_or(Datum::Absent, Datum::Table)
    })
    .settable(Form::Table);
    /// Its rings, counted outward, each with `inner_km`, `outer_km` and `opacity`.
    Rings: field!(Body "rings", List => |it| Datum::Rings(&it.rings)).settable(Form::Bands(RING));
}
