//! Records as the `pcg` command writes them: the declared fields, with traits, data and members.

use std::ops::Range;

use pcg_astro::orbit::Orbit;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::declaration::Read;
use super::fields::FIELDS;
use super::serialize_entities::{Whole, host_entries, territory_entries};
use super::{Body, Datum, Key, Object, Record, Star, Subject, System};

/// Runs of `FIELDS`. A new field goes inside one of them, and so needs no change here.
const STAR: Range<usize> = Key::Id as usize..Key::PlanetCount as usize;
const SYSTEM: Range<usize> = Key::PlanetCount as usize..Key::Address as usize;
pub(super) const BODY_AND_ORBIT: Range<usize> = Key::Address as usize..Key::HostMass as usize;
const ORBIT: Range<usize> = Key::Axis as usize..Key::HostMass as usize;
pub(super) const REST_OF_BODY: Range<usize> = Key::HostMass as usize..Key::Surface as usize;

impl Record<'_, '_> {
    /// The record as it serialises, with each orbiting body's position and velocity on a day.
    ///
    /// These are relative to what the body orbits, so a moon's are relative to its planet.
    pub fn at(self, days: f64) -> impl Serialize {
        Dated(self, Some(days))
    }
}

struct Dated<T>(T, Option<f64>);

/// The `star` field of a system.
pub(super) struct Primary<'a, 'w>(pub &'a System<'w>);

/// A planet or moon at a date, with its system if that is at hand.
struct Orbiting<'a, 'w>(&'a Body<'w>, Option<f64>, Option<&'a System<'w>>);

/// A list of the same.
struct EachOrbiting<'a, 'w>(&'a [Body<'w>], Option<f64>, Option<&'a System<'w>>);

/// A system's companions, all at one date.
struct Companions<'a, 'w>(&'a System<'w>, Option<f64>);

/// The `belts` field of a system.
pub(super) struct Belts<'a, 'w>(pub &'a System<'w>);

/// One star at a date, with its system if that is needed for its planets.
struct Shining<'a, 'w>(&'a Star<'w>, Option<f64>, Option<&'a System<'w>>);

impl Serialize for Companions<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_seq(self.0.companions.iter().map(|star| Shining(star, self.1, Some(self.0))))
    }
}

impl Serialize for EachOrbiting<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|body| Orbiting(body, self.1, self.2)))
    }
}

/// Writes those of a run of fields that the record has.
fn field_entries<'a, M: SerializeMap>(
    run: Range<usize>,
    (star, system, body): (Option<&'a Star<'a>>, Option<&'a System<'a>>, Option<&'a Body<'a>>),
    map: &mut M,
) -> Result<(), M::Error> {
    let is_classic_star = star.is_some_and(|star| star.evolution.is_none());
    for field in FIELDS[run].iter().filter(|field| field.is_recorded) {
        match &field.read_from(star, system, body) {
            Datum::Absent => {}
            _ if is_classic_star && field.key == Key::SpectralType => {}
            datum => map.serialize_entry(field.name, datum)?,
        }
    }
    Ok(())
}

fn star_entries<M: SerializeMap>(subject: Subject<'_>, map: &mut M) -> Result<(), M::Error> {
    let star = subject.star;
    field_entries(STAR, (Some(star), None, None), map)?;
    territory_entries(&subject, map)?;
    if star.source.has_traits(star.id, star.member()) {
        map.serialize_entry("traits", &star.source.traits(&subject))?;
    }
    star.data().map_or(Ok(()), |data| map.serialize_entry("data", data))
}

pub(super) fn orbit_entries<M: SerializeMap>(orbit: &Orbit, map: &mut M) -> Result<(), M::Error> {
    FIELDS[ORBIT].iter().try_for_each(|field| match field.read {
        Read::Orbit(read) => map.serialize_entry(field.name, &read(orbit)),
        _ => Ok(()),
    })
}

pub(super) fn motion_entries<M: SerializeMap>(
    orbit: &Orbit,
    days: Option<f64>,
    map: &mut M,
) -> Result<(), M::Error> {
    let Some(motion) = days.map(|days| orbit.motion_at(days)) else { return Ok(()) };
    map.serialize_entry("position_au", &motion.position_au)?;
    map.serialize_entry("velocity_km_s", &motion.velocity_km_s)
}

impl Serialize for Dated<&Star<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(star, days) = *self;
        let system = lists_planets(star).then(|| star.source.system(star.id)).flatten();
        Shining(star, days, system.as_ref()).serialize(serializer)
    }
}

/// A star's record, but for its planets.
pub(super) fn lone_star_entries<M: SerializeMap>(
    star: &Star<'_>,
    days: Option<f64>,
    map: &mut M,
) -> Result<(), M::Error> {
    star_entries(Subject::star(star), map)?;
    if let Some(orbit) = &star.orbit {
        map.serialize_entry("address", &star.address())?;
        map.serialize_entry("seed", &star.seed)?;
        orbit_entries(orbit, map)?;
        motion_entries(orbit, days, map)?;
    }
    Ok(())
}

pub(super) fn lists_planets(star: &Star<'_>) -> bool {
    star.rank > 0 && Key::OfCompanion.field().is_in(star.source.edition_of(star.id))
}

impl Serialize for Shining<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(star, days, system) = *self;
        let mut map = serializer.serialize_map(None)?;
        lone_star_entries(star, days, &mut map)?;
        if let Some(system) = system.filter(|_| lists_planets(star)) {
            let planets = EachOrbiting(system.planets_of(star), days, Some(system));
            map.serialize_entry("planets", &planets)?;
        }
        map.end()
    }
}

impl Serialize for Primary<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        star_entries(Subject::system(self.0), &mut map)?;
        field_entries(SYSTEM, (Some(&self.0.star), Some(self.0), None), &mut map)?;
        host_entries(&Object::of_system(self.0), &mut map)?;
        map.end()
    }
}

impl Serialize for Dated<&System<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(system, days) = *self;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("star", &Primary(system))?;
        map.serialize_entry("companions", &Companions(system, days))?;
        map.serialize_entry("planets", &EachOrbiting(&system.planets, days, Some(system)))?;
        map.serialize_entry("belts", &Belts(system))?;
        map.end()
    }
}

impl Serialize for Belts<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(system) = *self;
        let belts = (1..=system.belts.len() as u32).map(|number| Object::of_belt(system, number));
        // A belt has an address only where something can live in it.
        let hosts: Vec<Object<'_>> = belts.filter(|belt| belt.kinds().next().is_some()).collect();
        if hosts.is_empty() {
            system.belts.serialize(serializer)
        } else {
            serializer.collect_seq(hosts.iter().map(|it| Whole(it, None)))
        }
    }
}

impl Serialize for Dated<&Body<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(body, days) = *self;
        // Traits and entities may depend on anything in the system.
        let mut members = std::iter::once(body).chain(&body.moons).map(|each| each.member);
        let has_traits = members.any(|member| body.source.has_traits(body.star_id, member));
        let has_entities = !body.source.entity_kinds(body.star_id).is_empty();
        let system =
            (has_traits || has_entities).then(|| body.source.system(body.star_id)).flatten();
        Orbiting(body, days, system.as_ref()).serialize(serializer)
    }
}

/// What packs and edits have added to a body's record.
pub(super) fn added_entries<'w, M: SerializeMap>(
    body: &Body<'w>,
    system: Option<&System<'w>>,
    map: &mut M,
) -> Result<(), M::Error> {
    if let Some(system) = system.filter(|_| body.source.has_traits(body.star_id, body.member)) {
        map.serialize_entry("traits", &system.traits_of(body))?;
    }
    for (key, table) in [("surface", body.surface_overrides()), ("data", body.data())] {
        table.map(|table| map.serialize_entry(key, table)).transpose()?;
    }
    system.map_or(Ok(()), |system| host_entries(&Object::of_body(system, body), map))
}

impl Serialize for Orbiting<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(body, days, system) = *self;
        let mut map = serializer.serialize_map(None)?;
        field_entries(BODY_AND_ORBIT, (None, None, Some(body)), &mut map)?;
        motion_entries(&body.orbit, days, &mut map)?;
        field_entries(REST_OF_BODY, (None, None, Some(body)), &mut map)?;
        added_entries(body, system, &mut map)?;
        map.serialize_entry("moons", &EachOrbiting(&body.moons, days, system))?;
        map.serialize_entry("rings", &body.rings)?;
        map.end()
    }
}

impl Serialize for Dated<Record<'_, '_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Record::System(system) => Dated(system, self.1).serialize(serializer),
            Record::Star(star) => Dated(star, self.1).serialize(serializer),
            Record::Body(body) => Dated(body, self.1).serialize(serializer),
        }
    }
}

impl Serialize for Record<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Dated(*self, None).serialize(serializer)
    }
}

macro_rules! serialize_undated {
    ($($record:ident),+) => {$(
        impl Serialize for $record<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Dated(self, None).serialize(serializer)
            }
        }
    )+};
}

serialize_undated!(Star, System, Body);
