//! The race between star types, run so that each type's stars can be found without the others.
//!
//! As in a `StableTable`, every type draws a time and the least wins, so a new type changes only
//! the stars that it takes. But a draw is a nested scramble of the star's *site*: the halvings
//! that lead to its cell of the lattice, with the finest in the top bit. Low bits of a site affect
//! only higher ones. So of any 2^k neighbours exactly one draws k leading zeros, which a rare type
//! needs to win, and running the scramble backwards names it.
//!
//! The winner's *vigour*, which sets its mass, comes from the same draw as the second coordinate of
//! a Sobol point does from the first. That singles out a type's brightest few, whatever its weight.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};
use pcg_core::{Seed, SeldomSort, math, unit_from_bits};

use super::galaxy::inverse;

/// No time is longer, so a winner's draw is under this many times its share of the greatest weight.
/// A rare type loses at most e^-6 of its odds by that, and 0.003% among the built-in types.
const LONGEST_TIME: f64 = 6.0;
/// With the most tiers, these are all the bits of a draw but the poorly mixed lowest.
const MOST_ZEROS: u32 = 40;
pub(crate) const MOST_TIERS: u32 = 21;
/// A type that is this slow seldom wins, so a race only checks that it has not.
const RARE_SLOWNESS: f64 = 32.0;

/// The types of one population.
#[derive(Debug)]
pub(crate) struct Race {
    /// Heaviest first, and then in order of id, which settles ties.
    runners: Vec<Runner>,
    /// How many of them win often enough to be followed in every race.
    common: usize,
}

#[derive(Clone, Copy, Debug)]
struct Runner {
    rounds: [Round; 3],
    /// The greatest weight over its own.
    slowness: f64,
    row: usize,
}

#[derive(Clone, Copy, Debug)]
struct Round {
    add: u64,
    times: u64,
    undo_times: u64,
}

/// A share of a type's stars by vigour. Tier 0 is the lesser half, 1 the next quarter, and so on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tier {
    pub rank: u32,
    /// Whether it also has all that are above it.
    pub is_last: bool,
}

/// Picks out the sites of one tier of one type.
pub(crate) struct Sieve<'r> {
    race: &'r Race,
    runner: usize,
    /// How many leading zeros a winning draw must have.
    zeros: u32,
    tier: Tier,
}

impl Runner {
    const SHIFT: u32 = 22;
    /// Any seed would do, but every star depends on it.
    const KEYS: Seed = Seed::new(984);

    fn new(id: &str, row: usize, slowness: f64) -> Self {
        let seed = Self::KEYS.child(id);
        let round = |at: u64| {
            let times = seed.derive("times", at).value() | 1;
            Round { add: seed.derive("add", at).value(), times, undo_times: inverse(times) }
        };
        Self { rounds: [0, 1, 2].map(round), slowness, row }
    }

    #[inline(always)]
    fn draw(&self, mut bits: u64) -> u64 {
        for round in &self.rounds {
            bits = bits.wrapping_add(round.add).wrapping_mul(round.times);
            bits ^= bits << Self::SHIFT;
        }
        bits
    }

    #[inline(always)]
    fn site_of(&self, mut bits: u64) -> u64 {
        for round in self.rounds.iter().rev() {
            bits ^= bits << Self::SHIFT ^ bits << (2 * Self::SHIFT);
            bits = bits.wrapping_mul(round.undo_times).wrapping_sub(round.add);
        }
        bits
    }

    /// Its position in the table, and its vigour.
    #[inline(always)]
    fn winning_with(&self, draw: u64) -> (usize, f64) {
        (self.row, unit_from_bits(!pascal(draw)))
    }

    /// No more than `time`, and free of its logarithm.
    #[inline(always)]
    fn least_time(&self, draw: u64) -> f64 {
        let v = unit_from_bits(draw);
        v * (1.0 + 0.5 * v) * (1.0 - 1e-12) * self.slowness
    }

    /// No less than `time`. The rest of its series is under v^3 / 3(1 - v).
    #[inline(always)]
    fn most_time(&self, draw: u64) -> f64 {
        let v = unit_from_bits(draw);
        v * (1.0 + 0.5 * v + v * v / (3.0 * (1.0 - v))) * (1.0 + 1e-12) * self.slowness
    }

    #[inline(always)]
    fn time(&self, draw: u64) -> f64 {
        (-math::ln_1p(-unit_from_bits(draw))).min(LONGEST_TIME) * self.slowness
    }
}

impl Race {
    /// Takes each type's id and weight, in order of id. One at least has weight.
    pub fn new<'a>(types: impl Iterator<Item = (&'a str, f64)>) -> Self {
        let mut types: Vec<_> =
            types.enumerate().filter(|(_, (_, weight))| *weight > 0.0).collect();
        types.seldom_sort_by(|(_, (_, one)), (_, (_, other))| other.total_cmp(one));
        let (_, (_, greatest)) = types[0];
        let runner = |&(row, (id, weight)): &(usize, (&str, f64))| {
            Runner::new(id, row, (greatest / weight).min(1e300))
        };
        let runners: Vec<Runner> = types.iter().map(runner).collect();
        Self { common: runners.partition_point(|it| it.slowness < RARE_SLOWNESS), runners }
    }

    /// The winner's position in the table, and its vigour from 0 to 1.
    #[inline]
    pub fn run(&self, site: u64) -> (usize, f64) {
        let (common, rare) = self.runners.split_at(self.common);
        let least = |runner: &Runner| unit_from_bits(runner.draw(site)) * runner.slowness;
        let rare_time =
            rare.iter().map(least).fold(f64::INFINITY, |a, b| if a < b { a } else { b });
        let rare_time = rare_time * (1.0 - 1e-12);
        let (mut best, mut second, mut leader) = (u64::MAX, rare_time.to_bits(), 0);
        for (at, runner) in common.iter().enumerate() {
            // Floats that are not negative order as their bits do, which select with no branch.
            let least = runner.least_time(runner.draw(site)).to_bits();
            leader = select_unpredictable(least < best, at, leader);
            (best, second) = (best.min(least), second.min(best.max(least)));
        }
        let mut winner = &self.runners[leader];
        if winner.most_time(winner.draw(site)).to_bits() >= second {
            winner = self.close_race(site, winner);
        }
        winner.winning_with(winner.draw(site))
    }

    #[cold]
    fn close_race<'r>(&'r self, site: u64, leader: &'r Runner) -> &'r Runner {
        let to_beat = leader.most_time(leader.draw(site));
        let close =
            self.runners.iter().filter(|runner| runner.least_time(runner.draw(site)) <= to_beat);
        let timed = close.map(|runner| (runner.time(runner.draw(site)), runner));
        timed.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(leader, |(_, runner)| runner)
    }

    /// How many types can win.
    pub fn len(&self) -> usize {
        self.runners.len()
    }

    /// The position in the table of one of those.
    pub fn row(&self, runner: usize) -> usize {
        self.runners[runner].row
    }

    pub fn sieve(&self, runner: usize, tier: Tier) -> Sieve<'_> {
        let one_in = (self.runners[runner].slowness / LONGEST_TIME * (1.0 - 1e-9)) as u64;
        Sieve { race: self, runner, zeros: one_in.max(1).ilog2().min(MOST_ZEROS), tier }
    }
}

impl Tier {
    /// The share of the type's stars that are in it or below.
    pub fn share_below(self) -> f64 {
        if self.is_last { 1.0 } else { 1.0 - 0.5 / (1u64 << self.rank) as f64 }
    }

    /// How many leading bits of a draw's transform tell whether it is in this tier, and those bits.
    fn pattern(self) -> (u32, u64) {
        if self.is_last { (self.rank, 0) } else { (self.rank + 1, 1 << 63 >> self.rank) }
    }
}

impl Sieve<'_> {
    /// One site at most passes in each block of 2 to this power.
    pub fn thinning(&self) -> u32 {
        self.zeros + self.tier.pattern().0
    }

    /// Replaces each block with the site that passes, among those that differ from it in their top
    /// `free` bits, or drops it. Each step is a loop of its own, which lets them run side by side.
    pub fn sift(&self, blocks: &mut Vec<u64>, free: u32) {
        dispatch!(Level::new(), _simd => self.sift_in_vectors(blocks, free));
        let runner = &self.race.runners[self.runner];
        let (tier_bits, pattern) = self.tier.pattern();
        blocks.retain(|&site| {
            let draw = runner.draw(site);
            pascal(draw) & top(tier_bits) == pattern && self.wins(site, draw)
        });
    }

    /// The type's position in the table, and the vigour of a site that passes.
    #[inline]
    pub fn winner_at(&self, site: u64) -> (usize, f64) {
        let runner = &self.race.runners[self.runner];
        runner.winning_with(runner.draw(site))
    }

    /// Leaves the sites that might beat the favourite.
    #[inline(always)]
    fn sift_in_vectors(&self, blocks: &mut Vec<u64>, free: u32) {
        let (runner, favourite) = (self.race.runners[self.runner], self.race.runners[0]);
        let ((_, pattern), zeros) = (self.tier.pattern(), self.zeros.min(free));
        let solved = top(free - zeros);
        blocks.iter_mut().for_each(|it| *it = runner.draw(*it) << zeros & !solved);
        if solved != 0 {
            // As polynomials, the transform is a shift of the variable. Leading zeros in a draw
            // multiply it by a power of 1 + x, which leaves its own first set bit where it is.
            blocks.iter_mut().for_each(|it| *it |= pascal((pascal(*it) ^ pattern) & solved));
        }
        let (mut kept, mut may_win) = (0, [false; 64]);
        for first in (0..blocks.len()).step_by(may_win.len()) {
            for (block, may_win) in blocks[first..].iter_mut().zip(&mut may_win) {
                let draw = *block >> zeros;
                *block = runner.site_of(draw);
                // Nearly all lose to the favourite. This is its `most_time`, multiplied out.
                let (least, v) =
                    (coarse_unit(draw) * runner.slowness, coarse_unit(favourite.draw(*block)));
                let is_quick = (least - v) * (1.0 - v) <= v * v * (0.5001 - 0.1666 * v) + 1e-9;
                *may_win = is_quick & (least <= LONGEST_TIME);
            }
            for (at, &may_win) in (first..blocks.len()).zip(&may_win) {
                blocks[kept] = blocks[at];
                kept += usize::from(may_win);
            }
        }
        blocks.truncate(kept);
    }

    /// Runs the whole race only if the bounds on some other's time leave it in doubt.
    fn wins(&self, site: u64, draw: u64) -> bool {
        let own = &self.race.runners[self.runner];
        let (least, most) = (own.least_time(draw), own.most_time(draw));
        let mut is_close = false;
        for other in self.race.runners.iter().filter(|other| other.row != own.row) {
            let draw = other.draw(site);
            if unit_from_bits(draw) * other.slowness <= most && other.least_time(draw) <= most {
                if other.most_time(draw) < least {
                    return false;
                }
                is_close = true;
            }
        }
        !is_close || self.race.run(site).0 == own.row
    }
}

/// As `unit_from_bits` but for its last bit, in steps that vectors have.
#[inline(always)]
fn coarse_unit(bits: u64) -> f64 {
    f64::from_bits(bits >> 12 | 1f64.to_bits()) - 1.0
}

#[inline(always)]
fn top(bits: u32) -> u64 {
    !(u64::MAX >> bits)
}

/// Multiplies binary places by Pascal's triangle, modulo 2. It is its own inverse.
#[inline(always)]
fn pascal(mut bits: u64) -> u64 {
    bits ^= bits << 1 & 0xaaaa_aaaa_aaaa_aaaa;
    bits ^= bits << 2 & 0xcccc_cccc_cccc_cccc;
    bits ^= bits << 4 & 0xf0f0_f0f0_f0f0_f0f0;
    bits ^= bits << 8 & 0xff00_ff00_ff00_ff00;
    bits ^= bits << 16 & 0xffff_0000_ffff_0000;
    bits ^ bits << 32
}

#[cfg(test)]
mod tests {
    use pcg_core::mix;

    use super::*;

    const TYPES: [(&str, f64); 6] =
        [("a", 21.0), ("b", 57.0), ("c", 21.0), ("d", 0.9), ("e", 0.0), ("f", 0.1)];
    const LEVEL: u32 = 20;

    fn sites(bits: u32) -> impl Iterator<Item = u64> {
        (0..1u64 << bits).map(|cell| cell << (64 - LEVEL) | mix(7) >> LEVEL)
    }

    #[test]
    fn types_have_their_odds_and_masses_are_even_within_each() {
        let race = Race::new(TYPES.into_iter());
        let mut counts = [[0.0f64; 4]; 6];
        for (row, share) in sites(LEVEL).map(|site| race.run(site)) {
            counts[row][(share * 4.0) as usize] += 1.0;
        }
        for (quarters, (id, weight)) in counts.iter().zip(TYPES) {
            let expected = weight / 400.0 * f64::from(1 << LEVEL);
            for count in quarters {
                assert!((count - expected).abs() <= 4.0 * expected.sqrt(), "{id}: {quarters:?}");
            }
        }
    }

    #[test]
    fn the_least_time_wins_however_rare_its_type() {
        let race = Race::new(TYPES.into_iter());
        for site in (0..200_000).map(mix) {
            let winner = race.runners.iter().min_by_key(|it| it.time(it.draw(site)).to_bits());
            assert_eq!(race.run(site).0, winner.unwrap().row);
        }
    }

    #[test]
    fn the_sieves_find_every_winner_once() {
        let race = Race::new(TYPES.into_iter());
        let winners: Vec<_> = sites(LEVEL).map(|site| (site, race.run(site))).collect();
        for (runner, last) in [(0, 0), (2, 3), (3, 6), (4, MOST_TIERS)] {
            let (mut found, mut lighter) = (Vec::new(), 0.0);
            for tier in (0..=last).map(|rank| Tier { rank, is_last: rank == last }) {
                let sieve = race.sieve(runner, tier);
                let free = sieve.thinning().min(LEVEL);
                let mut passed = sites(LEVEL - free).collect();
                sieve.sift(&mut passed, free);
                for site in passed {
                    assert_eq!(sieve.winner_at(site), race.run(site));
                    assert!((lighter..=tier.share_below()).contains(&race.run(site).1));
                    found.push(site);
                }
                lighter = tier.share_below();
            }
            found.sort_unstable();
            let own = winners.iter().filter(|(_, (row, _))| *row == race.row(runner));
            assert!(found.into_iter().eq(own.map(|(site, _)| *site)), "runner {runner}");
        }
    }
}
