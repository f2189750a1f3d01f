//! The surveyed method's weather: air freezes out in the cold, and seas end at the runaway limit.

use pcg_astro::climate::{shoreline_sunlight_earth, surface_temperature_k};
use pcg_astro::constants::BACKGROUND_K;
use pcg_astro::planet::{equilibrium_temperature_k, escape_speed_km_s};
use pcg_core::{Interval, math};

use super::Realistic;
use super::bulk::Bulk;
use super::chemistry::Air;
use super::weather::{AIR, Fixed, Warmth, Weather, draws};

/// How many airs a body tries before it goes without.
const MOST_TRIES: usize = 4;
/// Freezing thins the air, which cools it further. This many rounds settle that to about a kelvin.
const MOST_ROUNDS: usize = 8;
const SETTLED_K: f64 = 0.5;
/// No colour of light takes an albedo out of this range.
const ALBEDOS: Interval = Interval::new(0.02, 0.999);

const NOTHING_FIXED: Fixed<'static> = Fixed {
    air: None,
    pressure_bar: None,
    may_freeze: true,
    albedo: None,
    equilibrium_temperature_k: None,
    temperature_k: None,
};

/// A body's weather before anything has frozen or been laid on its surface.
struct Start<'a, 'w> {
    bulk: &'a Bulk<'a>,
    warmth: &'a Warmth,
    fixed: &'a Fixed<'w>,
    air: Option<&'w Air>,
    thawed_bar: f64,
    /// How far through its range the albedo is.
    shine: f64,
}

impl Realistic {
    pub(super) fn climate(&self, bulk: &Bulk<'_>, warmth: &Warmth) -> Weather<'_> {
        let (has_air, thickness, shine) = draws(bulk);
        let under = |air, thawed_bar| {
            self.settle_weather(&Start {
                bulk,
                warmth,
                fixed: &NOTHING_FIXED,
                air,
                thawed_bar,
                shine,
            })
        };
        if bulk.make_up.envelope > 0.0 {
            let air = self.chemistry.envelope();
            return under(Some(air), air.row.pressure_bar.by_ratio(self.maths(), thickness));
        }
        let rules = &self.rules.climate;
        let escape_km_s = escape_speed_km_s(bulk.mass_kg, bulk.radius_km);
        let tolerance = shoreline_sunlight_earth(escape_km_s) / warmth.sunlight_earth;
        let kept = if has_air { rules.air_kept.at(tolerance).clamp(0.0, 1.0) } else { 0.0 };
        let mut failed = [None; MOST_TRIES];
        for tries in (0..MOST_TRIES).filter(|_| kept > 0.0) {
            let is_open = |air: &Air| !failed.contains(&Some(std::ptr::from_ref(air)));
            let Some(air) = self.suited_air(bulk, warmth, escape_km_s, is_open) else { break };
            let thawed_bar = kept * air.row.pressure_bar.by_ratio(self.maths(), thickness);
            if thawed_bar >= air.row.least_bar {
                if thawed_bar < rules.thinnest_bar {
                    break;
                }
                let mut weather = under(Some(air), thawed_bar);
                if let Some(range) = air.row.thermostat_k.filter(|_| warmth.is_in_zone)
                    && weather.ocean_fraction + weather.ice_fraction > 0.0
                {
                    let wanted_bar = air.gases.warming_bar(&weather, range.at(thickness));
                    weather =
                        under(Some(air), kept * air.row.pressure_bar.clamp(wanted_bar / kept));
                }
                let can_live = !air.row.alive || weather.ocean_fraction > 0.0;
                if weather.pressure_bar >= air.row.least_bar && can_live {
                    return weather;
                }
            }
            failed[tries] = Some(std::ptr::from_ref(air));
        }
        under(None, 0.0)
    }

    /// The weather that follows from whatever is fixed.
    pub(super) fn climate_around<'w>(
        &'w self,
        fixed: &Fixed<'w>,
        bulk: &Bulk<'_>,
        warmth: &Warmth,
    ) -> Weather<'w> {
        let (natural, (_, thickness, shine)) = (self.climate(bulk, warmth), draws(bulk));
        let air = match (fixed.air, fixed.pressure_bar) {
            (_, Some(0.0)) => None,
            (Some(air), _) => air,
            // A given pressure needs some air, even one that the body could not hold.
            (None, Some(bar)) => {
                let is_open = |air: &Air| air.row.least_bar <= bar;
                let any = || self.chemistry.airs.pick(bulk.seed.child(AIR));
                let held = |air: &Air| is_open(air) && !air.row.alive;
                (natural.air.filter(|air| is_open(air)))
                    .or_else(|| self.suited_air(bulk, warmth, f64::INFINITY, held))
                    .or_else(|| Some(any()))
            }
            (None, None) => natural.air,
        };
        let thawed_bar = fixed.pressure_bar.unwrap_or_else(|| match (air, natural.air) {
            (Some(air), Some(own)) if air.id == own.id => natural.thawed_bar,
            _ => air.map_or(0.0, |air| air.row.pressure_bar.by_ratio(self.maths(), thickness)),
        });
        self.settle_weather(&Start { bulk, warmth, fixed, air, thawed_bar, shine })
    }

    /// Past the runaway limit a body's water makes its air. Next comes the air that its kind names.
    fn suited_air(
        &self,
        bulk: &Bulk<'_>,
        warmth: &Warmth,
        escape_km_s: f64,
        is_open: impl Fn(&Air) -> bool,
    ) -> Option<&Air> {
        let can_hold = self.air_test(bulk, warmth, escape_km_s);
        let suits = |air: &Air| {
            (warmth.is_in_zone || !air.row.alive)
                && (warmth.is_past_runaway || !air.row.runaway)
                && can_hold(air)
                && is_open(air)
        };
        let (airs, seed) = (&self.chemistry.airs, bulk.seed.child(AIR));
        let steam = || airs.pick_where(seed, |air| air.row.runaway && suits(air));
        (warmth.is_past_runaway.then(steam).flatten())
            .or_else(|| self.named_air(bulk).filter(|air| suits(air)))
            .or_else(|| airs.pick_where(seed, suits))
    }

    fn settle_weather<'w>(&self, start: &Start<'_, 'w>) -> Weather<'w> {
        let Start { bulk, warmth, fixed, air, shine, .. } = *start;
        let (rules, ground) = (&self.rules.climate, bulk.kind.albedo.at(shine));
        if bulk.make_up.envelope > 0.0 {
            return warmed(start, fixed.albedo.unwrap_or(ground), false);
        }
        // A given temperature overrules the starlight.
        let is_dry = warmth.is_past_runaway && fixed.temperature_k.is_none();
        let water = if is_dry { 0.0 } else { bulk.make_up.water };
        let under = |albedo: f64| self.flood(water, warmed(start, albedo, true));
        let in_this_light = |albedo: f64| ALBEDOS.clamp(1.0 - (1.0 - albedo) * warmth.redness);
        let clouds = air.and_then(|air| air.row.albedo).map(|range| in_this_light(range.at(shine)));
        let weather = fixed.albedo.or(clouds).map_or_else(
            || {
                // Ice keeps itself cool, so the search starts with all of the water frozen.
                let with_ice =
                    |share: f64| under(math::lerp(ground, in_this_light(rules.ice_albedo), share));
                let cover = water / (water + rules.half_cover_water);
                let frozen = with_ice(cover);
                if frozen.ice_fraction == cover { frozen } else { with_ice(frozen.ice_fraction) }
            },
            under,
        );
        let is_gone = weather.pressure_bar < rules.thinnest_bar.min(start.thawed_bar);
        if is_gone {
            self.settle_weather(&Start { air: None, thawed_bar: 0.0, ..*start })
        } else {
            weather
        }
    }
}

/// The temperature and pressure of a dry body of this albedo.
fn warmed<'w>(start: &Start<'_, 'w>, albedo: f64, has_ground: bool) -> Weather<'w> {
    let Start { warmth, fixed, air, .. } = *start;
    let thawed_bar = air.map_or(0.0, |_| start.thawed_bar);
    let equilibrium_k = fixed.equilibrium_temperature_k.unwrap_or_else(|| {
        equilibrium_temperature_k(warmth.sunlight_earth, 1.0, albedo, 1.0).max(BACKGROUND_K)
    });
    let under = |depth: f64| {
        let natural = || surface_temperature_k(equilibrium_k, warmth.inner_heat_w_m2, depth);
        fixed.temperature_k.unwrap_or_else(|| natural().max(equilibrium_k))
    };
    let mut kelvin = under(air.map_or(0.0, |air| air.optical_depth_per_bar * thawed_bar));
    let mut pressure_bar = thawed_bar;
    if let Some(air) = air.filter(|air| has_ground && air.gases.may_freeze(kelvin, thawed_bar)) {
        let aloft_bar = |kelvin: f64| match fixed.may_freeze {
            true => thawed_bar.min(air.gases.most_bar(kelvin)),
            false => thawed_bar,
        };
        for _ in 0..MOST_ROUNDS {
            let before = kelvin;
            kelvin = under(air.gases.optical_depth(kelvin, aloft_bar(kelvin)));
            if before - kelvin < SETTLED_K {
                break;
            }
        }
        pressure_bar = aloft_bar(kelvin);
    }
    Weather {
        air,
        pressure_bar,
        thawed_bar,
        albedo,
        equilibrium_temperature_k: equilibrium_k,
        temperature_k: kelvin,
        ocean_fraction: 0.0,
        ice_fraction: 0.0,
    }
}
