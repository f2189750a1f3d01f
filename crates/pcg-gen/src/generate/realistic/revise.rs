//! Works a star or body out again around the values that it has been given.
//!
//! With nothing given and nothing changed around it, each comes out exactly as it was generated.

use pcg_astro::constants::{EARTH_MASS_KG, EARTH_RADIUS_KM};
use pcg_astro::orbit::Orbit;
use pcg_core::{Label, math};

use super::Realistic;
use super::bulk::Bulk;
use super::finish::Surroundings;
use super::host::Host;
use super::kinds::Kind;
use super::stars::{ages_of, shine_freely, stage_of};
use super::suns::Suns;
use super::weather::Fixed;
use crate::generate::Parents;
use crate::records::{Body, FieldValues, Key, Member, NONE, Star, StarType};
use crate::tables::Catalog;

const REVISED: Label = Label::new("revised");

/// The envelope of a body that is declared gaseous, if its kind gives it none.
const LEAST_ENVELOPE: f64 = 0.05;

/// An authored orbit is this round unless it says otherwise, so that it crosses no neighbour.
const MOST_ECCENTRICITY: f64 = 0.05;

/// Whether one type can become another by a change of mass alone.
pub(crate) fn is_same_stage(one: &StarType, other: &StarType) -> bool {
    stage_of(one) == stage_of(other)
}

/// Gives a star the light that follows from a given mass, age or metallicity.
pub(crate) fn revise_star(star: &mut Star<'_>, given: &FieldValues) {
    let Some(was) = star.evolution else { return };
    let lit = |mass_sun: f64, age_gyr: f64, metallicity_dex: f64| {
        let mut lit = Star { mass_sun, ..*star };
        shine_freely(&mut lit, age_gyr, metallicity_dex, &mut star.seed.child(REVISED).stream());
        lit
    };
    let mass_sun = given.number(Key::MassSun).unwrap_or(star.mass_sun);
    let metallicity_dex = given.number(Key::Metallicity).unwrap_or(was.metallicity_dex);
    let age_gyr = given.number(Key::Age).unwrap_or_else(|| match mass_sun == star.mass_sun {
        true => was.age_gyr,
        false => was.age_gyr.min(ages_of(star.row, mass_sun, metallicity_dex).max).max(1e-6),
    });
    // Scaling by the model's ratios keeps whatever the star drew from its type's ranges.
    let before = lit(star.mass_sun, was.age_gyr, was.metallicity_dex);
    let after = lit(mass_sun, age_gyr, metallicity_dex);
    star.radius_sun *= after.radius_sun / before.radius_sun;
    star.temperature_k *= after.temperature_k / before.temperature_k;
    (star.mass_sun, star.evolution) = (mass_sun, after.evolution);
}

impl Realistic {
    /// A body that has no kind yet is new, and has only its seed and the size of its orbit.
    pub fn revise_body<'w>(
        &'w self,
        catalog: &'w Catalog,
        body: &mut Body<'w>,
        given: &FieldValues,
        parents: &Parents<'_, 'w>,
    ) {
        let planet = parents.planet.and_then(|planet| self.outline(planet));
        let distance_au = match &planet {
            Some(planet) => planet.orbit.semi_major_axis_au,
            None => given.number(Key::Axis).unwrap_or(body.orbit.semi_major_axis_au),
        };
        let Some(host) = self.host_of(parents, body.member, distance_au) else { return };
        let around = Surroundings { host: &host, distance_au, planet: planet.as_ref() };
        let bulk = self.revise_bulk(body, given, &around, parents);

        let keeps_air =
            bulk.kind.id == self.formed_as(body) && (bulk.make_up.envelope > 0.0) == body.gaseous;
        let fixed = self.fixed_weather(given, keeps_air.then_some(body));
        for ring in &mut body.rings {
            let scale = bulk.radius_km / body.radius_km;
            (ring.inner_km, ring.outer_km) = (ring.inner_km * scale, ring.outer_km * scale);
        }
        body.composition.clear();
        body.atmosphere.clear();
        self.finish(catalog, &bulk, &around, Some((given, &fixed)), body);
        body.host_mass_sun = (host.is_multiple && planet.is_none()).then_some(host.mass_sun);
    }

    /// Generates the rings and moons of an authored planet.
    pub fn add_moons<'w>(
        &'w self,
        catalog: &'w Catalog,
        planet: &mut Body<'w>,
        parents: &Parents<'_, 'w>,
    ) {
        let host = self.host_of(parents, planet.member, planet.orbit.semi_major_axis_au);
        if let Some((host, bulk)) = host.zip(self.outline(planet)) {
            self.add_satellites(catalog, &bulk, &host, planet);
        }
    }

    /// The host of a body that lies, or whose planet lies, at this distance from its star.
    pub(crate) fn host_of(
        &self,
        parents: &Parents<'_, '_>,
        member: Member,
        distance_au: f64,
    ) -> Option<Host> {
        let Parents { star: primary, companions, .. } = *parents;
        if !self.is_surveyed() {
            return Some(self.host(primary, primary.evolution?, companions));
        }
        let sun = companions.iter().find(|star| star.rank == member.under_star().0);
        self.host_among(Suns { primary, companions }, sun.unwrap_or(primary), distance_au)
    }

    /// The id of the kind that a body formed as, which a stand-in's may hide.
    fn formed_as<'w>(&'w self, body: &Body<'w>) -> &'w str {
        body.origin.map_or(body.kind, |origin| &self.kinds.all()[origin.kind].id)
    }

    /// Recovers from a finished planet the parts of its bulk that its moons depend on.
    fn outline(&self, planet: &Body<'_>) -> Option<Bulk<'_>> {
        let kind = self.kinds.all().iter().find(|kind| kind.id == self.formed_as(planet))?;
        let mut bulk = self.draw_bulk(planet.seed, kind, kind.mass_earth);
        bulk.make_up.envelope = f64::from(planet.gaseous);
        let Body { mass_kg, radius_km, orbit, .. } = *planet;
        Some(Bulk { mass_kg, radius_km, orbit, ..bulk })
    }

    fn choose_kind(
        &self,
        body: &Body<'_>,
        given: &FieldValues,
        around: &Surroundings<'_>,
    ) -> &Kind {
        let gaseous = given.flag(Key::Gaseous);
        let own =
            gaseous.is_none_or(|gaseous| gaseous == body.gaseous).then(|| self.formed_as(body));
        let named = given.text(Key::Kind).or(own);
        self.kinds.all().iter().find(|kind| Some(&*kind.id) == named).unwrap_or_else(|| {
            // Mass goes about as this power of radius, from moons up to giants.
            let by_radius = |km: f64| math::pow(km / EARTH_RADIUS_KM, 3.0).min(300.0);
            let mass_earth = (given.number(Key::Mass).map(|kg| kg / EARTH_MASS_KG))
                .or_else(|| given.number(Key::Radius).map(by_radius));
            self.kinds.fit(body.seed, around, gaseous, mass_earth)
        })
    }

    fn revise_bulk(
        &self,
        body: &Body<'_>,
        given: &FieldValues,
        around: &Surroundings<'_>,
        parents: &Parents<'_, '_>,
    ) -> Bulk<'_> {
        let (kind, host) = (self.choose_kind(body, given, around), around.host);
        let mut bulk = self.draw_bulk(body.seed, kind, kind.mass_earth);
        let drawn_orbit = bulk.orbit;
        given.pin(Key::Water, &mut bulk.make_up.water);
        let resize = |bulk: &mut Bulk<'_>| {
            self.size(bulk, host.sunlight_earth(around.distance_au), host.age_gyr);
        };
        match body.environment {
            Some(known) if kind.id == self.formed_as(body) => {
                (bulk.mass_kg, bulk.orbit) = (body.mass_kg, body.orbit);
                if let Some(origin) = body.origin {
                    bulk.make_up = origin.make_up;
                    given.pin(Key::Water, &mut bulk.make_up.water);
                } else {
                    // Sizing it as it was strips the envelope by as much as generation did.
                    self.size(&mut bulk, known.sunlight_earth, parents.earlier_age_gyr);
                }
                bulk.radius_km = body.radius_km;
            }
            Some(_) => {
                bulk.mass_kg = kind.mass_earth.clamp(body.mass_kg / EARTH_MASS_KG) * EARTH_MASS_KG;
                bulk.orbit = body.orbit;
                resize(&mut bulk);
            }
            None => {
                bulk.orbit.semi_major_axis_au = body.orbit.semi_major_axis_au;
                bulk.orbit.eccentricity = bulk.orbit.eccentricity.min(MOST_ECCENTRICITY);
                let heaviest_kg = around.planet.map(|planet| 0.01 * planet.mass_kg);
                bulk.mass_kg = bulk.mass_kg.min(heaviest_kg.unwrap_or(f64::MAX));
                resize(&mut bulk);
            }
        }
        let radius_km = given.number(Key::Radius);
        match (given.number(Key::Mass), radius_km) {
            (Some(mass_kg), _) if mass_kg != bulk.mass_kg => {
                bulk.mass_kg = mass_kg;
                resize(&mut bulk);
            }
            (None, Some(radius_km)) => {
                let scale = radius_km / bulk.radius_km;
                bulk.mass_kg *= scale * scale * scale;
            }
            _ => {}
        }
        bulk.radius_km = radius_km.unwrap_or(bulk.radius_km);
        match given.flag(Key::Gaseous) {
            Some(true) if bulk.make_up.envelope == 0.0 => bulk.make_up.envelope = LEAST_ENVELOPE,
            Some(false) => bulk.make_up.envelope = 0.0,
            _ => {}
        }
        if let Some(axis) = parents.planet.and_then(|planet| self.axis_of_moons(planet)) {
            let Orbit { inclination_deg, ascending_node_deg, .. } = drawn_orbit.about_axis(axis);
            bulk.orbit = Orbit { inclination_deg, ascending_node_deg, ..bulk.orbit };
        }
        let host_mass_kg = around.planet.map_or(host.mass_kg(), |planet| planet.mass_kg);
        given.pin_orbit(&mut bulk.orbit, host_mass_kg + bulk.mass_kg);
        let is_drawn = body.environment.is_none() && !given.has(Key::Eccentricity);
        if let Some(rules) = self.rules.systems.as_ref().filter(|_| is_drawn) {
            self.round_off(rules, &mut bulk, host_mass_kg, host.age_gyr);
        }
        bulk
    }

    /// A body keeps the air that it had, wherever it is moved, unless it is given other air.
    fn fixed_weather(&self, given: &FieldValues, kept: Option<&Body<'_>>) -> Fixed<'_> {
        let pressure_bar = given.number(Key::Pressure);
        let had = kept.and_then(|body| body.environment).map(|known| known.air.unwrap_or(NONE));
        let wants_air = pressure_bar.is_some_and(|bar| bar > 0.0);
        let id = given.text(Key::Air).or(had.filter(|&id| id != NONE || !wants_air));
        let thawed_bar =
            |body: &Body<'_>| body.origin.map_or(body.pressure_bar, |it| it.thawed_bar);
        Fixed {
            air: id.map(|id| self.chemistry.airs.items().iter().find(|air| air.id == id)),
            pressure_bar: pressure_bar.or(kept.filter(|_| id == had).map(thawed_bar)),
            may_freeze: pressure_bar.is_none() && !given.has(Key::Air),
            albedo: given.number(Key::Albedo),
            equilibrium_temperature_k: given.number(Key::Equilibrium),
            temperature_k: given.number(Key::Temperature),
        }
    }
}
