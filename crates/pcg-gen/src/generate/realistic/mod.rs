//! The realistic model: a few values are drawn, and physics gives the rest.
//!
//! A system is built in this order: `stars`, `companions`, the `host` that they make, `planets`,
//! `belts`. Each planet and moon gets its `bulk` and orbit first, and `finish` derives the rest.
//!
//! There are two methods. Saved worlds rely on every bit of the first, whose own parts are `host`,
//! `planets` and `weather`. The surveyed method has `suns`, `families` and `climate` in their place,
//! and adds `dwarfs`, `tides` and `frost`.

mod advice;
mod belts;
mod brightest;
mod bulk;
mod chemistry;
mod climate;
mod companions;
mod draws;
mod dwarfs;
mod families;
mod finish;
mod frost;
mod host;
mod kinds;
mod planets;
mod revise;
mod rules;
mod satellites;
mod stars;
mod suns;
mod survey_rules;
mod tides;
mod weather;

pub(crate) use brightest::{Brightest, TierLight};
use chemistry::Chemistry;
pub(crate) use draws::power_law;
pub(crate) use dwarfs::track_types;
pub(crate) use families::CLOSEST_HILL_RADII;
pub(crate) use host::Host;
use kinds::Kinds;
use pcg_core::math::Maths;
use pcg_core::{Draw, Interval, Label};
use pcg_data::PackSchema;
pub(crate) use revise::{is_same_stage, revise_star};
use rules::{Rules, TypeMethod};
pub(crate) use stars::{
    ages_of, fill_star, masses_at, overlap, photosphere, shine, shine_freely, stage_of,
    unaged_mass_sun,
};
pub(crate) use suns::Suns;

use crate::records::{Belt, Bodies, Star, System};
use crate::tables::{Catalog, Elements, Mixtures, TableReader};

const BARREN: Label = Label::new("barren");

#[derive(Debug)]
pub(crate) struct Realistic {
    rules: Rules,
    kinds: Kinds,
    chemistry: Chemistry,
    /// Those of the zones' ids, in order.
    zone_labels: Vec<Label>,
}

pub(crate) fn add_schema(schema: &mut PackSchema) {
    schema.add_section::<Rules>("realistic");
    schema.add_rows::<kinds::Kind>("planet");
    schema.add_rows::<chemistry::SubstanceRow>("substance");
    schema.add_rows::<chemistry::AirRow>("air");
}

impl Realistic {
    pub fn read(
        reader: &mut TableReader<'_>,
        elements: &Elements,
        mixtures: &Mixtures,
    ) -> Option<Self> {
        let rules = reader.section::<Rules>("realistic");
        for (id, zone) in rules.iter().flat_map(|rules| &rules.zones) {
            if zone.first_period_days.is_none() && zone.first_frost_lines.is_none() {
                let remedy = "add `first_period_days` or `first_frost_lines`";
                reader.report(&["realistic", "zones", id], "does not say where it starts", remedy);
            }
        }
        if rules.as_ref().is_some_and(|rules| rules.systems.is_none()) {
            report_survey_keys(reader);
        }
        let kinds = Kinds::read(reader);
        let chemistry =
            Chemistry::read(reader, rules.as_ref().map(|rules| &rules.make_up), elements, mixtures);
        let rules = rules?;
        let zone_labels = rules.zones.keys().map(|id| Label::new(id)).collect();
        Some(Self { rules, kinds: kinds?, chemistry: chemistry?, zone_labels })
    }

    pub fn is_stratified(&self) -> bool {
        self.rules.stars.method == TypeMethod::Stratified
    }

    #[inline]
    pub fn is_surveyed(&self) -> bool {
        self.rules.systems.is_some()
    }

    #[inline(always)]
    fn maths(&self) -> Maths {
        if self.is_surveyed() { Maths::Quick } else { Maths::Libm }
    }

    /// Gives a system that has only its star everything that orbits it.
    pub fn fill_system<'w>(&'w self, catalog: &'w Catalog, system: &mut System<'w>) {
        let Some(evolution) = system.star.evolution else { return };
        self.add_companions(&catalog.stars, &system.star, evolution, &mut system.companions);
        self.surround(catalog, system);
    }

    /// Gives a system that has its stars its planets and belts.
    pub fn surround<'w>(&'w self, catalog: &'w Catalog, system: &mut System<'w>) {
        let System { star, companions, planets, companion_planets, belts, .. } = system;
        if self.is_surveyed() {
            let suns = Suns { primary: star, companions };
            self.surround_sun(catalog, (suns, star), &[], planets, Some(belts));
            for companion in suns.companions {
                self.surround_sun(catalog, (suns, companion), &[], companion_planets, None);
            }
            return;
        }
        let Some(evolution) = star.evolution else { return };
        if star.seed.child(BARREN).stream().chance(star.row.planet_chance.unwrap_or(1.0)) {
            let host = self.host(star, evolution, companions);
            self.add_planets(catalog, star, &host, planets);
            self.add_belts(star, &host, planets, belts);
        }
    }

    /// Adds one star's planets by the surveyed method, clear of the bands to `avoid`.
    pub fn surround_sun<'w>(
        &'w self,
        catalog: &'w Catalog,
        (suns, sun): (Suns<'_, 'w>, &Star<'w>),
        avoid_au: &[Interval],
        planets: &mut Bodies<'w>,
        belts: Option<&mut Vec<Belt<'w>>>,
    ) {
        let Some(rules) = &self.rules.systems else { return };
        let close_pair_au = self.close_pair_au();
        let share = match sun.orbit {
            None => 1.0,
            Some(orbit) if orbit.semi_major_axis_au < close_pair_au => 0.0,
            Some(_) => rules.companion_planet_chance,
        };
        if sun.seed.child(BARREN).stream().chance(share * sun.row.planet_chance.unwrap_or(1.0))
            && let Some(host) = self.host_among(suns, sun, close_pair_au)
        {
            self.add_families((catalog, rules), (sun, &host), avoid_au, planets);
            belts.into_iter().for_each(|belts| self.add_belts(sun, &host, planets, belts));
        }
    }
}

/// The first method would pass over these in silence.
fn report_survey_keys(reader: &mut TableReader<'_>) {
    let tables = reader.tables;
    for (table, keys) in survey_rules::ROW_KEYS {
        for (id, key) in tables.keys(table).flat_map(|id| keys.iter().map(move |key| (id, key))) {
            let path = [table, &[id, key]].concat();
            if tables.contains(&path) {
                reader.report(&path, "came with edition 2", "remove it, or see `pcg data upgrade`");
            }
        }
    }
}
