//! Each cell of a lattice as a *site*, and a search that looks at one site in each block of cells.
//!
//! A cell's *path* lists the halvings that lead to it, from the top bit down. Its site is the same
//! list with the finest halving in the top bit, over a hash of its level.

use fearless_simd::{Level, dispatch};
use pcg_core::{Seed, mix};

use super::lattice::{AXES, Cell, Halvings, Lattice, Point, Region, Shuffle, Span, point_in_cell};

/// For each axis, the bits of a path that halve it.
pub(super) type Masks = [u64; AXES];

/// Chooses one site at most from each block of 2 to the power of `thinning`.
#[derive(Clone, Copy)]
pub(super) struct Sifter<'a> {
    pub thinning: u32,
    /// Takes a site of each block and how many of its top bits to choose, and leaves those chosen.
    pub sift: &'a dyn Fn(&mut Vec<u64>, u32),
}

pub(super) fn masks_of(by_level: &[Halvings]) -> Masks {
    std::array::from_fn(|axis| {
        let halved = by_level.windows(2).zip(0..).filter(|(pair, _)| pair[1][axis] > pair[0][axis]);
        halved.fold(0, |mask, (_, depth)| mask | 1 << 63 >> depth)
    })
}

/// Does what `deposit` does for one mask, in six shifts whatever its length.
#[derive(Debug)]
pub(super) struct Spreader {
    /// The bits that move up by 1, 2, 4 and so on, where each is before that move.
    movers: [u64; 6],
    width: u8,
}

impl Spreader {
    pub fn new(mask: u64) -> Self {
        let (mut movers, mut rest) = ([0; 6], mask);
        for from in 0..mask.count_ones() {
            let distance = rest.trailing_zeros() - from;
            // The longest moves come first, so that no bit lands on another.
            for (step, bits) in movers.iter_mut().enumerate() {
                *bits |= u64::from(distance >> step & 1)
                    << (from + (distance >> step >> 1 << step << 1));
            }
            rest &= rest - 1;
        }
        Self { movers, width: mask.count_ones() as u8 }
    }

    /// Spreads a number of so many bits over the highest of the mask's.
    #[inline(always)]
    fn spread(&self, number: u64, bits: u8) -> u64 {
        (0..6).rev().fold(number << (self.width - bits), |all, step| {
            all & !self.movers[step] | (all & self.movers[step]) << (1 << step)
        })
    }
}

impl Lattice {
    #[inline]
    pub fn site(&self, seed: Seed, cell: &Cell) -> u64 {
        let (level, spreaders) = (cell.number.ilog2(), &self.spreaders[cell.shell as usize]);
        let spread = |axis: usize| spreaders[axis].spread(cell.along[axis], cell.halvings[axis]);
        let last = if spreaders[AXES - 1].width == 0 { 0 } else { spread(AXES - 1) };
        let path = (0..AXES - 1).fold(last, |path, axis| path | spread(axis));
        reversed(path, level) | filler(seed, level)
    }

    /// Visits those of the first `count` points in `region` whose sites pass a sifter.
    ///
    /// Returns how many blocks it sifted.
    pub fn search_sites(
        &self,
        seed: Seed,
        count: u64,
        region: &Region,
        sifter: Sifter<'_>,
        visit: &mut dyn FnMut(u64, Point),
    ) -> u64 {
        let (span, mut sites, mut sifted) = (Span::new(region), Vec::new(), 0);
        for level in 0..count.checked_ilog2().map_or(0, |last| last + 1) {
            let (depth, filler) = (level.saturating_sub(sifter.thinning), filler(seed, level));
            span.shells(depth).for_each(|shell| self.add_paths(&span, depth, shell, &mut sites));
            dispatch!(Level::new(), _simd => for path in &mut sites {
                *path = reversed(*path, level) | filler;
            });
            sifted += sites.len() as u64;
            (sifter.sift)(&mut sites, level - depth);
            let points = sites.drain(..).filter_map(|site| self.point_at(seed, count, level, site));
            points
                .filter(|(_, point)| span.holds(point))
                .for_each(|(number, point)| visit(number, point));
        }
        sifted
    }

    /// Adds the path of each cell of a shell that a span reaches.
    fn add_paths(&self, span: &Span, depth: u32, shell: u32, paths: &mut Vec<u64>) {
        let (masks, [first, last], start) =
            (self.masks_to(depth, shell), self.corners(span, depth, shell), paths.len());
        let spread = |axis: usize, along: u64| deposit(along, masks[axis]);
        paths.push((0..AXES).fold(0, |path, axis| path | spread(axis, first[axis])));
        for (axis, mask) in masks.into_iter().enumerate() {
            let end = paths.len();
            for _ in first[axis]..last[axis] {
                let layer = paths.len();
                // Subtracting a mask adds 1 to the number that is spread over its bits.
                let next = (paths[layer - 1] & mask).wrapping_sub(mask) & mask;
                paths.extend_from_within(start..end);
                paths[layer..].iter_mut().for_each(|path| *path = *path & !mask | next);
            }
        }
    }

    /// The point at a site, if it is among the first `count`.
    fn point_at(&self, seed: Seed, count: u64, level: u32, site: u64) -> Option<(u64, Point)> {
        let path = reversed(site, level);
        let shell = path.leading_zeros().min(level);
        let (masks, halvings) = (self.masks_to(level, shell), self.halvings_at(level, shell));
        let cell = masks.map(|mask| extract(path, mask));
        let index = (0..AXES).fold(0, |index, axis| index << halvings[axis] | cell[axis]);
        let number = Shuffle::new(seed, level).backward(index) | 1 << level;
        (number <= count).then(|| (number, point_in_cell(seed, number, cell, halvings)))
    }

    #[inline]
    fn masks_to(&self, depth: u32, shell: u32) -> Masks {
        self.masks[shell as usize].map(|mask| mask & !(u64::MAX >> depth))
    }
}

/// The top `level` bits in the other order: a path as a site, or a site as a path.
#[inline(always)]
fn reversed(bits: u64, level: u32) -> u64 {
    bits.reverse_bits() << 1 << (63 - level)
}

#[inline]
fn filler(seed: Seed, level: u32) -> u64 {
    mix(mix(!seed.value()) ^ u64::from(level)) >> level
}

/// Spreads the low bits of a number over the bits of a mask.
#[inline]
fn deposit(mut number: u64, mut mask: u64) -> u64 {
    let mut spread = 0;
    while mask != 0 {
        spread |= mask & mask.wrapping_neg() & (number & 1).wrapping_neg();
        (number, mask) = (number >> 1, mask & (mask - 1));
    }
    spread
}

/// `deposit` in reverse.
#[inline]
fn extract(spread: u64, mut mask: u64) -> u64 {
    let (mut number, mut place) = (0, 0);
    while mask != 0 {
        number |= (spread >> mask.trailing_zeros() & 1) << place;
        (place, mask) = (place + 1, mask & (mask - 1));
    }
    number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreader_agrees_with_depositing_bit_by_bit() {
        for at in 0..5000 {
            let mask = (mix(at) & mix(at / 2 + 9999) | mix(!at) & (at % 3).wrapping_neg()) & !0x7ff;
            let top = mask & !(u64::MAX >> (at % 54));
            let number = mix(at + 7) & ((1 << top.count_ones()) - 1);
            assert_eq!(
                Spreader::new(mask).spread(number, top.count_ones() as u8),
                deposit(number, top)
            );
        }
    }
}
