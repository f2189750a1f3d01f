//! Everything that follows from a body's bulk and orbit: spin, heat, weather, life and hazards.

use pcg_astro::constants::{AU_KM, EARTH_MASS_KG, EARTH_RADIUS_KM};
use pcg_astro::planet::gravity_m_s2;
use pcg_astro::spin::angle_deg;
use pcg_astro::tides::Tides;
use pcg_core::{Curve, Draw, Label};

use super::Realistic;
use super::bulk::Bulk;
use super::draws::any_tilt_deg;
use super::host::Host;
use super::tides::catch_spin;
use super::weather::{Fixed, Warmth, Weather};
use crate::records::{Body, Environment, FieldValues, Key, Origin};
use crate::tables::Catalog;

const SPIN: Label = Label::new("spin");
const LIFE: Label = Label::new("life");

pub(super) struct Surroundings<'a> {
    pub host: &'a Host,
    /// The distance from the star: a moon's is its planet's.
    pub distance_au: f64,
    /// The planet, if the body is a moon.
    pub planet: Option<&'a Bulk<'a>>,
}

impl Realistic {
    /// Fills a body from its bulk, putting in each given value before anything reads it.
    ///
    /// It is inlined so that, where nothing is given, the lookups compile away.
    #[inline(always)]
    pub(super) fn finish<'w>(
        &'w self,
        catalog: &'w Catalog,
        bulk: &Bulk<'w>,
        around: &Surroundings<'_>,
        given: Option<(&FieldValues, &Fixed<'w>)>,
        body: &mut Body<'w>,
    ) {
        let number = |key: Key| given.and_then(|(values, _)| values.number(key));
        let (host, age_gyr) = (around.host, around.host.age_gyr);
        (body.kind, body.gaseous) = (&bulk.kind.id, bulk.make_up.envelope > 0.0);
        (body.mass_kg, body.radius_km, body.orbit) = (bulk.mass_kg, bulk.radius_km, bulk.orbit);
        body.gravity_m_s2 =
            number(Key::Gravity).unwrap_or(gravity_m_s2(body.mass_kg, body.radius_km));
        body.in_habitable_zone = host.habitable_zone_au.contains(around.distance_au);
        let sunlight_earth = host.sunlight_earth(around.distance_au);
        let water_fraction = number(Key::Water).unwrap_or(bulk.make_up.shares()[2]);
        let mut known = Environment { sunlight_earth, water_fraction, ..Environment::default() };

        let tides = self.tides_on(bulk, around.planet.map_or(host.mass_kg(), |it| it.mass_kg));
        let is_locked = given.and_then(|(values, _)| values.flag(Key::Locked));
        let is_locked = is_locked.or(number(Key::Day).map(|_| false));
        let braked_gyr = is_locked.map_or(age_gyr, |is| if is { f64::INFINITY } else { 0.0 });
        self.spin(bulk, &tides, braked_gyr, body, &mut known);
        let surveyed = self.rules.systems.as_ref();
        if let Some(rules) = surveyed.filter(|_| known.tidally_locked && is_locked.is_none()) {
            catch_spin(rules, body, &mut known);
        }
        body.day_hours = number(Key::Day).unwrap_or(body.day_hours);
        let axis = given.and_then(|(values, _)| values.vector(Key::SpinAxis));
        let tilt_deg = axis.map(|axis| angle_deg(axis, body.orbit.pole())).or(number(Key::Tilt));
        known.axial_tilt_deg = tilt_deg.unwrap_or(known.axial_tilt_deg);

        let inner_heat_w_m2 = self.inner_heat_w_m2(bulk, &tides, age_gyr);
        let warmth = Warmth {
            sunlight_earth,
            inner_heat_w_m2,
            age_gyr,
            redness: host.redness,
            is_in_zone: body.in_habitable_zone,
            is_past_runaway: around.distance_au < host.habitable_zone_au.min,
        };
        let weather = match (given, surveyed) {
            (Some((_, fixed)), Some(_)) => self.climate_around(fixed, bulk, &warmth),
            (Some((_, fixed)), None) => self.weather_around(fixed, bulk, &warmth),
            (None, Some(_)) => self.climate(bulk, &warmth),
            (None, None) => self.weather(bulk, &warmth),
        };
        (body.albedo, body.pressure_bar) = (weather.albedo, weather.pressure_bar);
        body.temperature_k = weather.temperature_k;
        body.equilibrium_temperature_k = weather.equilibrium_temperature_k;
        known.air = weather.air.map(|air| air.id.as_str());
        let (ocean, ice) = (number(Key::Ocean), number(Key::Ice));
        known.ocean_fraction =
            ocean.unwrap_or(weather.ocean_fraction.min(1.0 - ice.unwrap_or(0.0)));
        known.ice_fraction = ice.unwrap_or(weather.ice_fraction.min(1.0 - ocean.unwrap_or(0.0)));

        body.volcanism = match number(Key::Volcanism) {
            Some(level) => level as u8,
            None => self.volcanism(body, inner_heat_w_m2),
        };
        body.radiation = number(Key::Radiation).unwrap_or(self.radiation(body, around));
        body.biosphere_aggression = 0.0;
        let may_be_habitable =
            surveyed.is_none() || body.in_habitable_zone || number(Key::Temperature).is_some();
        if weather.air.is_some_and(|air| air.row.alive || may_be_habitable) {
            self.life(&weather, body, &mut known);
            known.habitability *= f64::from(may_be_habitable);
        }
        known.habitability = number(Key::Habitability).unwrap_or(known.habitability);
        known.biosphere = number(Key::Biosphere).unwrap_or(known.biosphere);
        body.biosphere_aggression = number(Key::Aggression).unwrap_or(body.biosphere_aggression);
        self.difficulties(around.distance_au, body);
        body.environment = Some(known);
        self.fill_elements(catalog, bulk, &weather, body);
        if surveyed.is_none() {
            body.blueprint = catalog.blueprints.pick(body);
            return;
        }
        let (make_up, thawed_bar) = (bulk.make_up, weather.thawed_bar);
        body.origin = Some(Origin { kind: bulk.kind.at, make_up, thawed_bar });
        if given.is_none_or(|(values, _)| !values.has(Key::Kind)) {
            let has_steam = weather.air.is_some_and(|air| air.row.runaway);
            body.kind = &self.kinds.name_for(bulk.kind, body, has_steam).id;
        }
        catalog.blueprints.dress(body, given.map(|(values, _)| values));
    }

    /// As `finish`, for a blank body that is given nothing.
    pub(super) fn finish_generated<'w>(
        &'w self,
        catalog: &'w Catalog,
        bulk: &Bulk<'w>,
        around: &Surroundings<'_>,
        body: &mut Body<'w>,
    ) {
        self.finish(catalog, bulk, around, None, body);
    }

    /// Gives a body that has everything else its elements.
    #[inline]
    fn fill_elements<'w>(
        &self,
        catalog: &'w Catalog,
        bulk: &Bulk<'_>,
        weather: &Weather<'_>,
        body: &mut Body<'w>,
    ) {
        self.chemistry.fill_body(catalog, bulk.make_up.shares(), body.seed, &mut body.composition);
        let Weather { air: Some(air), temperature_k: kelvin, pressure_bar: bar, .. } = *weather
        else {
            return;
        };
        if self.is_surveyed() && !body.gaseous && air.gases.may_freeze(kelvin, bar) {
            self.chemistry.fill_cold_air(
                catalog,
                (air, kelvin, bar),
                body.seed,
                &mut body.atmosphere,
            );
        } else {
            self.chemistry.fill_air(catalog, air, body.seed, &mut body.atmosphere);
        }
    }

    fn spin(
        &self,
        bulk: &Bulk<'_>,
        tides: &Tides,
        age_gyr: f64,
        body: &mut Body<'_>,
        known: &mut Environment<'_>,
    ) {
        let rules = &self.rules.spin;
        let mut stream = body.seed.child(SPIN).stream();
        let free_day_hours = bulk.kind.day_hours.by_ratio(self.maths(), stream.unit());
        known.tidally_locked = tides.locking_time_gyr(free_day_hours) < age_gyr;
        if known.tidally_locked {
            (body.day_hours, known.turns_per_orbit) = (24.0 * body.orbit.period_days, Some(1.0));
            return;
        }
        body.day_hours = free_day_hours;
        known.axial_tilt_deg = match stream.chance(rules.toppled_chance) {
            true => any_tilt_deg(stream.unit()),
            false => (rules.tilt_deg * stream.normal()).abs().min(180.0),
        };
    }

    /// The heat of radioactivity and of tides, for each m² of the surface.
    fn inner_heat_w_m2(&self, bulk: &Bulk<'_>, tides: &Tides, age_gyr: f64) -> f64 {
        let rules = &self.rules.climate;
        let dry_earths = bulk.mass_kg / EARTH_MASS_KG * (1.0 - bulk.make_up.water);
        let radius_earth = bulk.radius_km / EARTH_RADIUS_KM;
        let newborn_w_m2 = rules.newborn_heat_w_m2 * dry_earths / (radius_earth * radius_earth);
        newborn_w_m2 * self.maths().exp(-age_gyr / rules.heat_decay_gyr)
            + tides.heat_w_m2().min(rules.most_tidal_heat_w_m2)
    }

    fn volcanism(&self, body: &Body<'_>, inner_heat_w_m2: f64) -> u8 {
        let rules = &self.rules.hazards;
        let melting = rules.volcanism_by_temperature.at(body.temperature_k);
        if body.gaseous {
            0
        } else {
            rules.volcanism_by_heat.at(inner_heat_w_m2).max(melting).round() as u8
        }
    }

    /// From cosmic rays, the star and a gaseous planet's belts, less what the air stops.
    fn radiation(&self, body: &Body<'_>, around: &Surroundings<'_>) -> f64 {
        let rules = &self.rules.hazards;
        let belts =
            around.planet.filter(|planet| planet.make_up.envelope > 0.0).map_or(0.0, |planet| {
                let nearness = planet.radius_km / (body.orbit.semi_major_axis_au * AU_KM);
                rules.belt_dose * planet.mass_kg / EARTH_MASS_KG
                    * (nearness * nearness)
                    * (nearness * nearness)
            });
        let dose = 1.0 + around.host.dose * around.host.sunlight_earth(around.distance_au) + belts;
        let shield = 1.0 + rules.shielding * body.pressure_bar / body.gravity_m_s2;
        rules.radiation_by_dose.at(self.maths().log10(dose / shield))
    }

    fn life(&self, weather: &Weather<'_>, body: &mut Body<'_>, known: &mut Environment<'_>) {
        let Some(air) = weather.air else { return };
        let rules = &self.rules.habitability;
        let factor = |curve: &Curve, value: f64| curve.at(value).clamp(0.0, 1.0);
        let mildness = factor(&rules.temperature_k, body.temperature_k);
        known.habitability = air.row.habitability
            * mildness
            * factor(&rules.pressure_bar, body.pressure_bar)
            * factor(&rules.gravity_m_s2, body.gravity_m_s2)
            * factor(&rules.ocean_fraction, known.ocean_fraction)
            * factor(&rules.radiation, body.radiation)
            * if known.tidally_locked { rules.tidally_locked } else { 1.0 };
        if air.row.alive {
            let mut stream = body.seed.child(LIFE).stream();
            known.biosphere = mildness * rules.biosphere.at(stream.unit());
            body.biosphere_aggression =
                known.biosphere * self.rules.hazards.aggression.at(stream.unit());
        }
    }

    fn difficulties(&self, distance_au: f64, body: &mut Body<'_>) {
        let rules = &self.rules.hazards;
        body.detection_difficulty =
            distance_au * AU_KM / (body.radius_km * body.albedo * rules.detection_divisor);
        let hazards = f64::from(body.volcanism) + body.radiation + body.biosphere_aggression;
        body.explore_difficulty = rules.explore_by_gravity.at(body.gravity_m_s2)
            + rules.explore_by_temperature.at(body.temperature_k)
            + rules.explore_by_pressure.at(body.pressure_bar)
            + rules.explore_by_hazards.at(hazards);
    }
}
