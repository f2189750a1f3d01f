//! An endless, evenly spread sequence of points in the unit cube, which can be searched by region.
//!
//! Point numbers start at 1. Those from 2^L up to 2^(L+1) are *level* L, which cuts the cube into
//! 2^L cells and puts one point at a hashed place in each. A keyed permutation deals the cells to
//! the numbers, so any run of numbers is a fair sample, and a cell leads straight back to its point.
//!
//! Axis 0 is a radius, and cells near a centre would be needles if all were cut alike. So that axis
//! is in *shells*, from 1/2 to 1, from 1/4 to 1/2 and so on, and each shell is cut to suit itself.

use std::ops::RangeInclusive;

use pcg_core::{Interval, Seed, mix};

use super::sites::{Masks, Spreader, masks_of};

/// The classic arm has four inputs. Other shapes leave the last unused.
pub(super) const AXES: usize = 4;
const LEVELS: usize = 54;
const MULTIPLIER: u64 = 0xd134_2543_de82_ef95;
const INVERSE_MULTIPLIER: u64 = inverse(MULTIPLIER);
const ROUNDS: [u32; 3] = [0, 21, 42];

pub(super) type Point = [f64; AXES];

/// How many times each axis has been halved.
pub(super) type Halvings = [u8; AXES];

/// A box in the unit cube.
pub(super) type Region = [Interval; AXES];

/// The share of the cube that a region holds.
pub(super) fn share_of(region: &Region) -> f64 {
    region.iter().map(|side| side.max - side.min).product()
}

/// A region, ready to be searched. It includes its lower ends, and its upper ends only at 1.
pub(super) struct Span {
    starts: Point,
    ends: Point,
    low: [u64; AXES],
    high: [u64; AXES],
}

impl Span {
    #[inline]
    pub fn new(region: &Region) -> Self {
        Self {
            starts: region.map(|side| side.min),
            ends: region.map(|side| if side.max >= 1.0 { f64::INFINITY } else { side.max }),
            // `next_down` allows for a point that rounded up onto its cell's far side.
            low: region.map(|side| binary_fraction(side.min.next_down())),
            high: region.map(|side| binary_fraction(side.max)),
        }
    }

    #[inline]
    pub fn holds(&self, point: &Point) -> bool {
        (0..AXES)
            .fold(true, |all, a| all & (point[a] >= self.starts[a]) & (point[a] < self.ends[a]))
    }

    #[inline]
    pub fn shells(&self, level: u32) -> RangeInclusive<u32> {
        self.high[0].leading_zeros().min(level)..=self.low[0].leading_zeros().min(level)
    }
}

/// The cell that a point's number leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub number: u64,
    pub shell: u32,
    pub halvings: Halvings,
    pub along: [u64; AXES],
}

impl Cell {
    #[inline(always)]
    pub fn point(&self, seed: Seed) -> Point {
        point_in_cell(seed, self.number, self.along, self.halvings)
    }
}

#[derive(Debug)]
pub(super) struct Lattice {
    /// By shell and then by level.
    halvings: Vec<[Halvings; LEVELS]>,
    /// By shell.
    pub masks: Vec<Masks>,
    pub spreaders: Vec<[Spreader; AXES]>,
}

impl Lattice {
    /// Keeps cells near to cubes in space, given how far each axis stretches over a range of axis 0.
    pub fn new(extents: impl Fn(Interval) -> [f64; AXES]) -> Self {
        let shell = |shell: u8| {
            let mut extents =
                extents(Interval::new(power_of_half(shell + 1), power_of_half(shell)));
            // Until a level can tell this shell from those within, they are all one cell.
            let mut halvings: [Halvings; LEVELS] =
                std::array::from_fn(|level| [level as u8, 0, 0, 0]);
            for level in usize::from(shell) + 2..LEVELS {
                let longer = |best: usize, axis: usize| {
                    if extents[axis] > extents[best] { axis } else { best }
                };
                let longest = (1..AXES).fold(0, longer);
                extents[longest] /= 2.0;
                halvings[level] = halvings[level - 1];
                halvings[level][longest] += 1;
            }
            halvings
        };
        let halvings: Vec<_> = (0..LEVELS as u8).map(shell).collect();
        let masks = Vec::from_iter(halvings.iter().map(|by_level| masks_of(by_level)));
        Self {
            spreaders: masks.iter().map(|masks| masks.map(Spreader::new)).collect(),
            masks,
            halvings,
        }
    }

    #[inline]
    pub fn halvings_at(&self, level: u32, shell: u32) -> Halvings {
        self.halvings[shell as usize][level as usize]
    }

    #[inline]
    pub fn point(&self, seed: Seed, number: u64) -> Point {
        self.cell(seed, number).point(seed)
    }

    #[inline(always)]
    pub fn cell(&self, seed: Seed, number: u64) -> Cell {
        let level = number.ilog2();
        // Axis 0 has the top bits of the cell's index, so its leading zeros count the shells.
        let mut rest = Shuffle::new(seed, level).forward(number);
        let shell = rest.leading_zeros() + level - u64::BITS;
        let halvings = self.halvings_at(level, shell);
        let mut along = [0; AXES];
        for axis in (0..AXES).rev() {
            along[axis] = rest & ((1 << halvings[axis]) - 1);
            rest >>= halvings[axis];
        }
        Cell { number, shell, halvings, along }
    }

    /// The first and last cells of a shell that a span reaches.
    #[inline]
    pub fn corners(&self, span: &Span, level: u32, shell: u32) -> [[u64; AXES]; 2] {
        let halvings = self.halvings_at(level, shell);
        let cell_at = |at: [u64; AXES]| std::array::from_fn(|a| at[a] >> 1 >> (63 - halvings[a]));
        let [mut first, mut last]: [[u64; AXES]; 2] = [span.low, span.high].map(cell_at);
        let shell_end = 1 << (u32::from(halvings[0]) - shell);
        (first[0], last[0]) = (first[0].max(shell_end / 2), last[0].min(shell_end - 1));
        [first, last]
    }

    /// Roughly how many cells a search of the first `count` points looks at, along each axis.
    pub fn cells_in(&self, count: u64, region: &Region) -> [f64; AXES] {
        let level = count.max(1).ilog2();
        let shell = binary_fraction(region[0].max.next_down()).leading_zeros().min(level);
        let halvings = self.halvings_at(level, shell);
        std::array::from_fn(|a| {
            ((region[a].max - region[a].min) / power_of_half(halvings[a])).max(1.0)
        })
    }

    /// Visits each of the first `count` points that lies in `region`, until `visit` says to stop.
    pub fn search(
        &self,
        seed: Seed,
        count: u64,
        region: &Region,
        visit: &mut impl FnMut(u64, Point) -> bool,
    ) -> bool {
        let Some(last_level) = count.checked_ilog2() else { return true };
        let span = Span::new(region);
        for level in 0..=last_level {
            let shuffle = Shuffle::new(seed, level);
            for shell in span.shells(level) {
                let halvings = self.halvings_at(level, shell);
                let [first, last] = self.corners(&span, level, shell);
                let mut cell = first;
                loop {
                    let index = (0..AXES).fold(0, |index, a| index << halvings[a] | cell[a]);
                    let number = shuffle.backward(index) | 1 << level;
                    if number <= count {
                        let point = point_in_cell(seed, number, cell, halvings);
                        if span.holds(&point) && !visit(number, point) {
                            return false;
                        }
                    }
                    let Some(axis) = (0..AXES).find(|&axis| cell[axis] < last[axis]) else { break };
                    cell[axis] += 1;
                    cell = std::array::from_fn(|a| if a < axis { first[a] } else { cell[a] });
                }
            }
        }
        true
    }
}

#[inline]
pub(super) fn point_in_cell(
    seed: Seed,
    number: u64,
    cell: [u64; AXES],
    halvings: Halvings,
) -> Point {
    let first = mix(mix(number) ^ seed.value());
    let second = mix(first);
    let within = [first >> 32, first & 0xffff_ffff, second >> 32, second & 0xffff_ffff];
    std::array::from_fn(|axis| {
        let offset = (within[axis] as f64 + 0.5) * power_of_half(32);
        (cell[axis] as i64 as f64 + offset) * power_of_half(halvings[axis])
    })
}

/// The first 64 binary places of a share. The cast holds it between 0 and just under 1.
fn binary_fraction(share: f64) -> u64 {
    (share / power_of_half(64)) as u64
}

#[inline]
fn power_of_half(exponent: u8) -> f64 {
    f64::from_bits((1023 - u64::from(exponent)) << 52)
}

/// A keyed permutation of the numbers below 2^level.
pub(super) struct Shuffle {
    key: u64,
    mask: u64,
    /// At least half the bits, so that the xor-shift is its own inverse.
    shift: u32,
}

impl Shuffle {
    #[inline]
    pub fn new(seed: Seed, level: u32) -> Self {
        let key = mix(seed.value().wrapping_add(level.into()));
        Self { key, mask: (1 << level) - 1, shift: level / 2 + 1 }
    }

    #[inline]
    fn forward(&self, bits: u64) -> u64 {
        ROUNDS.iter().fold(bits, |bits, &turn| {
            let bits = (bits ^ self.key.rotate_left(turn)).wrapping_mul(MULTIPLIER) & self.mask;
            bits ^ bits >> self.shift
        })
    }

    #[inline]
    pub fn backward(&self, bits: u64) -> u64 {
        ROUNDS.iter().rev().fold(bits, |bits, &turn| {
            let bits = (bits ^ bits >> self.shift).wrapping_mul(INVERSE_MULTIPLIER);
            (bits ^ self.key.rotate_left(turn)) & self.mask
        })
    }
}

/// An odd number's inverse modulo 2^64. Each Newton step doubles the bits that are right.
pub(crate) const fn inverse(odd: u64) -> u64 {
    let mut inverse = odd;
    while odd.wrapping_mul(inverse) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
    }
    inverse
}
