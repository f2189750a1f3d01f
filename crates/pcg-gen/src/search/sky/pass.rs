//! One look through the generated stars up to an id, a step at a time.
//!
//! Each tier of each type is looked for in each part, out to where its brightest system fades.

use std::ops::RangeInclusive;

use pcg_astro::photometry::range_ly;

use super::Sky;
use super::eye::Eye;
use crate::generate::{Place, Walk};

/// How many of a sieve's blocks take as long as testing a star does.
const BLOCKS_PER_TEST: u64 = 48;

#[derive(Clone, Debug)]
pub(super) struct Pass {
    last_id: u64,
    part_counts: Vec<u64>,
    /// The next part, runner and tier to start on.
    next: (usize, usize, usize),
    /// The walk in hand, with the runner and tier that it looks for, if not every star.
    walk: Option<(Walk, Option<(usize, usize)>)>,
    /// The stars that are left, where they have been moved from their parts.
    ids: RangeInclusive<u64>,
    pub tested: u64,
}

impl Pass {
    pub fn new(sky: &Sky, last_id: u64) -> Self {
        let galaxy = &sky.world.overlay.present.galaxy;
        let (part_counts, ids) = match galaxy.is_spaced() {
            true => (Vec::new(), 1..=last_id),
            false => (galaxy.part_counts(last_id), RangeInclusive::new(1, 0)),
        };
        Self { last_id, part_counts, next: (0, 0, 0), walk: None, ids, tested: 0 }
    }

    /// Returns its work, in stars tested or the like, or `None` once the pass is over.
    pub fn step(&mut self, sky: &Sky, eye: &mut Eye<'_>) -> Option<u64> {
        let present = &sky.world.overlay.present;
        let (galaxy, generator) = (&present.galaxy, &present.content.generator);
        if let Some(id) = self.ids.next() {
            eye.test_generated(id, &galaxy.place(id), None);
            self.tested += 1;
            return Some(1);
        }
        let Some((walk, sought)) = &mut self.walk else {
            return self.start_walk(sky, eye.least_flux);
        };
        let population = galaxy.population_of(walk.part());
        let sought = sought.map(|(runner, tier)| {
            let race = &generator.races[population];
            let bound = &generator.tiers(population, race.row(runner))[tier];
            (race.sieve(runner, bound.tier), bound)
        });
        let mut tested = 0;
        let mut test = |id: u64, place: Place<'_>| {
            if id <= self.last_id {
                eye.test_generated(id, &place, sought.as_ref());
                tested += 1;
            }
        };
        let sieve = sought.as_ref().map(|(sieve, _)| sieve);
        let sift =
            |blocks: &mut Vec<u64>, free| sieve.into_iter().for_each(|it| it.sift(blocks, free));
        let blocks = galaxy.step(walk, &sift, &mut test);
        if blocks.is_none() {
            self.walk = None;
        }
        self.tested += tested;
        Some(1 + tested + blocks.unwrap_or(0) / BLOCKS_PER_TEST)
    }

    fn start_walk(&mut self, sky: &Sky, least_flux: f64) -> Option<u64> {
        let present = &sky.world.overlay.present;
        let (galaxy, generator) = (&present.galaxy, &present.content.generator);
        let (part, runner, tier) = self.next;
        let count = *self.part_counts.get(part)?;
        let within = |range_ly: f64, thinning: u32| {
            let radius_ly = range_ly.min(sky.radius_ly.unwrap_or(f64::INFINITY));
            galaxy.walk(part, count, thinning, sky.view.position_ly, radius_ly)
        };
        let population = galaxy.population_of(part);
        self.next = (part + 1, 0, 0);
        match generator.races.get(population) {
            _ if count == 0 => {}
            None => self.walk = within(f64::INFINITY, 0).map(|walk| (walk, None)),
            Some(race) if runner < race.len() => {
                let tiers = generator.tiers(population, race.row(runner));
                let in_range = |tier: usize| {
                    let thinning = race.sieve(runner, tiers[tier].tier).thinning();
                    let walk = within(range_ly(tiers[tier].system, least_flux), thinning)?;
                    Some((walk, tier))
                };
                self.next = (part, runner + 1, 0);
                if let Some((walk, tier)) = (tier..tiers.len()).find_map(in_range) {
                    (self.walk, self.next) =
                        (Some((walk, Some((runner, tier)))), (part, runner, tier + 1));
                }
            }
            Some(_) => {}
        }
        Some(1)
    }
}
