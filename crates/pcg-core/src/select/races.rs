//! Many stable races at once, in loops that compile to vector code.
//!
//! Times are only bounded, in single precision. A race that the bounds leave open has no winner
//! here, and is run again exactly, so the result is the same however the loops are compiled.

use std::hint::select_unpredictable as select;

use crate::seed::{mix_first_step, mix_middle_steps};
use crate::{Seed, mix};

/// The step of a draw cut to the 24 bits that an `f32` holds.
const STEP: f32 = 1.0 / (1 << 24) as f32;
/// Keeps times finite. A leader this slow is never trusted.
const SLOWEST: f32 = 1e30;

pub(super) struct Races<const N: usize> {
    /// After the first step of the hash, which is linear over xor. The last leaves the top bits alone.
    races: [u64; N],
    /// The lower bounds of the two best times.
    best: [f32; N],
    second: [f32; N],
    /// The leader's row, draw and inverse weight.
    row: [u32; N],
    draw: [f32; N],
    slowness: [f32; N],
}

/// With z = v / (2 - v), -ln(1 - v) / 2 is z + z^3/3 + z^5/5 and so on. These are the first terms.
#[inline(always)]
fn series(z: f32) -> f32 {
    let square = z * z;
    z * (1.0 + square * (1.0 / 3.0 + square * (1.0 / 5.0 + square * (1.0 / 7.0))))
}

#[allow(clippy::needless_range_loop, reason = "one index walks several arrays")]
impl<const N: usize> Races<N> {
    #[inline(always)]
    pub fn new(seeds: [Seed; N]) -> Self {
        let mut races = [0; N];
        for at in 0..N {
            races[at] = mix_first_step(mix(seeds[at].value()));
        }
        let never = [f32::INFINITY; N];
        Self { races, best: never, second: never, row: [0; N], draw: [0.0; N], slowness: never }
    }

    /// Enters one row in each race that allows it.
    #[inline(always)]
    pub fn enter(&mut self, key: u64, slowness: f64, row: usize, allowed: impl Fn(usize) -> bool) {
        let slowness = (slowness as f32).min(SLOWEST);
        // Few CPUs multiply 64 bits in vectors, so the hashes have a loop of their own.
        let (key, mut steps, mut bars) = (mix_first_step(key), [0; N], [0.0; N]);
        for at in 0..N {
            steps[at] = (mix_middle_steps(self.races[at] ^ key) >> 40) as i32;
        }
        for at in 0..N {
            bars[at] = f32::from_bits(select(allowed(at), 0, f32::INFINITY.to_bits()));
        }
        for at in 0..N {
            let draw = steps[at] as f32 * STEP;
            let time = series(draw / (2.0 - draw)) * slowness + bars[at];
            let leads = time < self.best[at];
            let beaten = select(leads, self.best[at], time);
            self.second[at] = select(beaten < self.second[at], beaten, self.second[at]);
            self.best[at] = select(leads, time, self.best[at]);
            self.row[at] = select(leads, row as u32, self.row[at]);
            self.draw[at] = select(leads, draw, self.draw[at]);
            self.slowness[at] = select(leads, slowness, self.slowness[at]);
        }
    }

    /// Whether any row has entered a race.
    #[inline(always)]
    pub fn is_run(&self, at: usize) -> bool {
        self.best[at] < f32::INFINITY
    }

    /// The row of each leader whose time, at its worst, beats every other at its best.
    #[inline(always)]
    pub fn clear_winners(&self) -> [Option<usize>; N] {
        let mut clear = [false; N];
        for at in 0..N {
            let draw = self.draw[at] + STEP;
            let z = draw / (2.0 - draw);
            let fourth = (z * z) * (z * z);
            let rest = z * fourth * fourth / (9.0 * (1.0 - z * z));
            // The margin covers rounding, which is worst in the rest when z is near 1.
            let at_most = (series(z) + 2.0 * rest) * self.slowness[at] * (1.0 + 1e-5);
            clear[at] = (at_most < self.second[at]) & (self.slowness[at] < SLOWEST);
        }
        let mut winners = [None; N];
        for at in 0..N {
            winners[at] = clear[at].then_some(self.row[at] as usize);
        }
        winners
    }
}
