//! A body's air, temperature, oceans and ice.

use pcg_astro::climate::{self, TRIPLE_POINT_BAR};
use pcg_astro::constants::BACKGROUND_K;
use pcg_astro::planet::{equilibrium_temperature_k, escape_speed_km_s};
use pcg_core::{Draw, Interval, Label, math};

use super::Realistic;
use super::bulk::Bulk;
use super::chemistry::Air;

pub(super) const AIR: Label = Label::new("air");
const WEATHER: Label = Label::new("weather");

/// Under the boiling point at any pressure that allows a liquid, which spares cold bodies a logarithm.
const NEVER_BOILS_K: f64 = 260.0;

/// What warms a body.
pub(super) struct Warmth {
    pub sunlight_earth: f64,
    pub inner_heat_w_m2: f64,
    pub age_gyr: f64,
    /// As the host's.
    pub redness: f64,
    pub is_in_zone: bool,
    /// Whether it is sunward of the habitable zone.
    pub is_past_runaway: bool,
}

pub(super) struct Weather<'w> {
    pub air: Option<&'w Air>,
    pub pressure_bar: f64,
    /// The pressure if none of the air were frozen.
    pub thawed_bar: f64,
    pub albedo: f64,
    pub equilibrium_temperature_k: f64,
    pub temperature_k: f64,
    pub ocean_fraction: f64,
    pub ice_fraction: f64,
}

/// Whatever of the weather is not left to the model.
pub(super) struct Fixed<'w> {
    /// `Some(None)` is no air at all.
    pub air: Option<Option<&'w Air>>,
    pub pressure_bar: Option<f64>,
    /// Whether the cold may lower that pressure.
    pub may_freeze: bool,
    pub albedo: Option<f64>,
    pub equilibrium_temperature_k: Option<f64>,
    pub temperature_k: Option<f64>,
}

/// Whether a body has air, and how far through their ranges its pressure and albedo are.
pub(super) fn draws(bulk: &Bulk<'_>) -> (bool, f64, f64) {
    let mut stream = bulk.seed.child(WEATHER).stream();
    (stream.chance(bulk.kind.air_chance), stream.unit(), stream.unit())
}

impl Realistic {
    pub(super) fn weather(&self, bulk: &Bulk<'_>, warmth: &Warmth) -> Weather<'_> {
        let (has_air, thickness, shine) = draws(bulk);
        let ground_albedo = bulk.kind.albedo.at(shine);
        if bulk.make_up.envelope > 0.0 {
            let air = self.chemistry.envelope();
            return under(Some(air), air.row.pressure_bar.log_at(thickness), ground_albedo, warmth);
        }

        let rules = &self.rules.climate;
        let escape_km_s = escape_speed_km_s(bulk.mass_kg, bulk.radius_km);
        let tolerance = climate::shoreline_sunlight_earth(escape_km_s) / warmth.sunlight_earth;
        let kept = if has_air { rules.air_kept.at(tolerance).clamp(0.0, 1.0) } else { 0.0 };
        let with = |may_live: bool| {
            let air =
                (kept > 0.0).then(|| self.pick_air(bulk, warmth, escape_km_s, may_live)).flatten();
            let pressure_bar = air.map_or(0.0, |air| kept * air.row.pressure_bar.log_at(thickness));
            let air = air.filter(|_| pressure_bar >= rules.thinnest_bar);
            let albedo =
                air.and_then(|air| air.row.albedo).map_or(ground_albedo, |range| range.at(shine));
            self.with_water(bulk.make_up.water, under(air, pressure_bar, albedo, warmth), warmth)
        };
        let weather = with(true);
        let has_life_without_seas =
            weather.air.is_some_and(|air| air.row.alive) && weather.ocean_fraction == 0.0;
        if has_life_without_seas { with(false) } else { weather }
    }

    /// The weather that follows from whatever is fixed.
    pub(super) fn weather_around<'w>(
        &'w self,
        fixed: &Fixed<'w>,
        bulk: &Bulk<'_>,
        warmth: &Warmth,
    ) -> Weather<'w> {
        let (natural, (_, thickness, shine)) = (self.weather(bulk, warmth), draws(bulk));
        let air = match (fixed.air, fixed.pressure_bar) {
            (_, Some(0.0)) => None,
            (Some(air), _) => air,
            // A given pressure needs some air, even one that the body could not hold.
            (None, Some(_)) => (natural.air)
                .or_else(|| self.pick_air(bulk, warmth, f64::INFINITY, false))
                .or_else(|| Some(self.chemistry.airs.pick(bulk.seed.child(AIR)))),
            (None, None) => natural.air,
        };
        let pressure_bar = fixed.pressure_bar.unwrap_or_else(|| match (air, natural.air) {
            (Some(air), Some(own)) if air.id == own.id => natural.pressure_bar,
            _ => air.map_or(0.0, |air| air.row.pressure_bar.log_at(thickness)),
        });
        let is_solid = bulk.make_up.envelope == 0.0;
        let clouds = air.and_then(|air| air.row.albedo).filter(|_| is_solid);
        let albedo = fixed.albedo.unwrap_or(clouds.unwrap_or(bulk.kind.albedo).at(shine));

        let water = if is_solid { bulk.make_up.water } else { 0.0 };
        let mut weather = under(air, pressure_bar, albedo, warmth);
        if is_solid && fixed.albedo.is_none() {
            weather = self.with_water(water, weather, warmth);
        }
        if let Some(kelvin) = fixed.equilibrium_temperature_k {
            weather.temperature_k *= kelvin / weather.equilibrium_temperature_k;
            weather.equilibrium_temperature_k = kelvin;
        }
        weather.temperature_k = fixed.temperature_k.unwrap_or(weather.temperature_k);
        self.flood(water, weather)
    }

    /// Picks among the airs that suit a solid body and that it can hold.
    fn pick_air(
        &self,
        bulk: &Bulk<'_>,
        warmth: &Warmth,
        escape_km_s: f64,
        may_live: bool,
    ) -> Option<&Air> {
        let can_hold = self.air_test(bulk, warmth, escape_km_s);
        let suits = |air: &Air| (may_live || !air.row.alive) && can_hold(air);
        let weighted = || self.chemistry.airs.pick_where(bulk.seed.child(AIR), suits);
        self.named_air(bulk).filter(|air| suits(air)).or_else(weighted)
    }

    pub(super) fn named_air(&self, bulk: &Bulk<'_>) -> Option<&Air> {
        let id = bulk.kind.air.as_ref()?;
        self.chemistry.airs.items().iter().find(|air| air.id == *id)
    }

    /// Tells whether a solid body is within an air's limits, and can hold it.
    pub(super) fn air_test(
        &self,
        bulk: &Bulk<'_>,
        warmth: &Warmth,
        escape_km_s: f64,
    ) -> impl Fn(&Air) -> bool {
        let heat_k = equilibrium_temperature_k(warmth.sunlight_earth, 1.0, 0.0, 1.0);
        let allows =
            |range: Option<Interval>, value: f64| range.is_none_or(|range| range.contains(value));
        move |air: &Air| {
            allows(air.row.sunlight_earth, warmth.sunlight_earth)
                && allows(air.row.water_fraction, bulk.make_up.water)
                && allows(air.row.age_gyr, warmth.age_gyr)
                && climate::jeans_parameter(escape_km_s, air.molar_mass_g, heat_k)
                    >= self.rules.climate.air_jeans
        }
    }

    /// Lays the body's water on its surface. Where no cloud hides it, ice then cools the body.
    fn with_water<'w>(&self, water: f64, dry: Weather<'w>, warmth: &Warmth) -> Weather<'w> {
        let wet = self.flood(water, dry);
        if wet.air.is_some_and(|air| air.row.albedo.is_some()) {
            return wet;
        }
        let albedo = math::lerp(wet.albedo, self.rules.climate.ice_albedo, wet.ice_fraction);
        self.flood(water, under(wet.air, wet.pressure_bar, albedo, warmth))
    }

    /// Sets how much of the surface is sea, and how much is ice.
    #[inline]
    pub(super) fn flood<'w>(&self, water: f64, weather: Weather<'w>) -> Weather<'w> {
        let rules = &self.rules.climate;
        let cover = water / (water + rules.half_cover_water);
        let kelvin = weather.temperature_k;
        let (liquid, frozen) = if weather.pressure_bar < TRIPLE_POINT_BAR {
            (0.0, f64::from(kelvin < rules.bare_ice_k))
        } else if kelvin < NEVER_BOILS_K || kelvin < climate::boiling_point_k(weather.pressure_bar)
        {
            let frozen = rules.frozen_share.at(kelvin).clamp(0.0, 1.0);
            (1.0 - frozen, frozen)
        } else {
            (0.0, 0.0)
        };
        Weather { ocean_fraction: cover * liquid, ice_fraction: cover * frozen, ..weather }
    }
}

/// The weather of a dry body under this air.
fn under<'w>(air: Option<&'w Air>, pressure_bar: f64, albedo: f64, warmth: &Warmth) -> Weather<'w> {
    let pressure_bar = air.map_or(0.0, |_| pressure_bar);
    let depth = air.map_or(0.0, |air| air.optical_depth_per_bar * pressure_bar);
    let equilibrium_k =
        equilibrium_temperature_k(warmth.sunlight_earth, 1.0, albedo, 1.0).max(BACKGROUND_K);
    Weather {
        air,
        pressure_bar,
        thawed_bar: pressure_bar,
        albedo,
        equilibrium_temperature_k: equilibrium_k,
        temperature_k: climate::surface_temperature_k(equilibrium_k, warmth.inner_heat_w_m2, depth)
            .max(equilibrium_k),
        ocean_fraction: 0.0,
        ice_fraction: 0.0,
    }
}
