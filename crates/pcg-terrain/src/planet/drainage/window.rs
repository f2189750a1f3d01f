//! A rectangle of one level's cells, and arithmetic on all of them at once.

use std::ops::Range;

use crate::lanes::{LANES, Lanes};
use crate::planet::lattice::Rect;

// What a cell holds. Each is one plane of a window.

/// The height of its point: of its stream, its hillside, or the surface of its still water.
pub(super) const BED: usize = 0;
/// The mean height of its ground, once the finer levels have added their hills.
pub(super) const HEIGHT: usize = 1;
/// A factor on its slopes: about 0.2 on plains, 1 in hills and 5 in mountains.
pub(super) const STEEPNESS: usize = 2;
/// The distance to still water, and negative within it.
pub(super) const SHORE: usize = 3;
/// The distance to a river that is wider than a cell, and negative within it.
pub(super) const BANK: usize = 4;
/// The distance to a floodplain, and negative within it.
pub(super) const PLAIN: usize = 5;
/// The depth of water that runs off it in a year.
pub(super) const RUNOFF: usize = 6;
/// The flow of its stream in m³/s, or 0 if it drains too few cells to have one.
pub(super) const FLOW: usize = 7;
/// Its point's place, in cells from its centre.
pub(super) const POINT: [usize; 2] = [8, 9];
/// Which of its neighbours it drains to, or [`NOWHERE`].
pub(super) const OUTLET: usize = 10;
pub(super) const PLANES: usize = 11;

pub(super) const NOWHERE: f32 = 8.0;

/// Distances are kept only up to this many cells, so that a small lake or river is not averaged away.
pub(super) const FAR_SHORE: f32 = 2.5;
pub(super) const FAR_BANK: f32 = 1.5;

pub(super) struct Window {
    pub rect: Rect,
    pub planes: [Vec<f32>; PLANES],
}

impl Window {
    pub fn new(rect: Rect) -> Self {
        Self { rect, planes: std::array::from_fn(|_| plane(rect)) }
    }

    pub fn width(&self) -> usize {
        self.rect.size()[0]
    }
}

/// A value for each cell, and room for a last block of lanes to overrun.
pub(super) fn plane<T: Copy + Default>(rect: Rect) -> Vec<T> {
    let [width, height] = rect.size();
    vec![T::default(); width * height + LANES + 2]
}

/// The cells of all rows but `margin` at the top and the bottom.
pub(super) fn rows(rect: Rect, margin: usize) -> Range<usize> {
    let [width, height] = rect.size();
    margin * width..(height - margin) * width
}

/// The first cell of each block of lanes in [`rows`]. With a margin, each has all its neighbours.
pub(super) fn blocks(rect: Rect, margin: usize) -> impl Iterator<Item = usize> {
    let cells = rows(rect, margin);
    (cells.start + margin.min(1)..cells.end).step_by(LANES)
}

#[inline(always)]
pub(super) fn block<T>(plane: &[T], first: usize) -> &[T; LANES] {
    plane[first..].first_chunk().expect("planes have room for the last block")
}

#[inline(always)]
pub(super) fn block_mut<T>(plane: &mut [T], first: usize) -> &mut [T; LANES] {
    plane[first..].first_chunk_mut().expect("planes have room for the last block")
}

#[inline(always)]
pub(super) fn store(plane: &mut [f32], first: usize, values: &Lanes) {
    plane[first..][..LANES].copy_from_slice(values);
}

/// The blocks of each cell's neighbours, in the order of `AROUND`.
#[inline(always)]
pub(super) fn around(plane: &[f32], first: usize, width: usize) -> [&Lanes; 8] {
    let (above, below) = (first - width, first + width);
    let at = |first: usize| block(plane, first);
    [
        at(above),
        at(above + 1),
        at(first + 1),
        at(below + 1),
        at(below),
        at(below - 1),
        at(first - 1),
        at(above - 1),
    ]
}
