//! Getting any window of any level, and keeping recent cells so that they need not be made again.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use super::Drainage;
use super::refine::refine;
use super::window::{FLOW, NOWHERE, OUTLET, PLANES, POINT, Window};
use crate::Face;
use crate::cube::AROUND;
use crate::planet::lattice::{Piece, Rect};

/// Cells are kept in squares of this many a side.
const SIDE: i64 = 16;
const AREA: usize = (SIDE * SIDE) as usize;

/// The most squares a side that are made in one window. A larger one falls out of the CPU's cache.
const BATCH: i64 = 12;

/// Levels up to this one fit in the cache whole, and scattered points soon need all of them. They
/// are made in blocks of this many squares a side, which waste far less on margins than single ones.
pub(super) const LAST_SMALL_LEVEL: usize = 2;
const SMALL_LEVEL_BLOCKS: [i64; LAST_SMALL_LEVEL] = [6, 8];

const SQUARE_BYTES: usize = AREA * PLANES * size_of::<f32>();

/// The planes of a square, one after another.
type Square = Arc<[f32]>;
type Address = (usize, Face, [i64; 2]);

/// The squares used lately, and those used before them. When the first is full it replaces the second.
pub(super) struct Cache {
    ages: Mutex<[HashMap<Address, Square>; 2]>,
    /// The most squares of each age.
    room: usize,
}

impl Cache {
    pub fn new(budget_bytes: usize) -> Self {
        Self { ages: Mutex::default(), room: budget_bytes / 2 / SQUARE_BYTES }
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.ages.lock().unwrap().iter().map(HashMap::len).sum::<usize>() * SQUARE_BYTES
    }

    fn get(&self, address: Address) -> Option<Square> {
        let mut ages = self.ages.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(square) = ages[0].get(&address) {
            return Some(square.clone());
        }
        let square = ages[1].remove(&address)?;
        drop(ages);
        self.put(address, &square);
        Some(square)
    }

    fn put(&self, address: Address, square: &Square) {
        let mut ages = self.ages.lock().unwrap_or_else(PoisonError::into_inner);
        if ages[0].len() >= self.room {
            ages[1] = std::mem::take(&mut ages[0]);
        }
        ages[0].insert(address, square.clone());
    }
}

fn cells_of(squares: Rect) -> Rect {
    Rect {
        first: squares.first.map(|index| index * SIDE),
        end: squares.end.map(|index| index * SIDE),
    }
}

fn one(place: [i64; 2]) -> Rect {
    Rect { first: place, end: place.map(|index| index + 1) }
}

/// Copies the cells of `part` between planes that hold other rectangles.
pub(super) fn copy(
    part: Rect,
    (from, from_rect): (&[f32], Rect),
    (to, to_rect): (&mut [f32], Rect),
) {
    let ([width, height], [from_width, _], [to_width, _]) =
        (part.size(), from_rect.size(), to_rect.size());
    let (from, to) = (&from[from_rect.index(part.first)..], &mut to[to_rect.index(part.first)..]);
    for row in 0..height {
        let (from, to) = (&from[row * from_width..][..width], &mut to[row * to_width..][..width]);
        // A copy of a known length needs no call.
        match (from.first_chunk::<{ SIDE as usize }>(), to.first_chunk_mut()) {
            (Some(from), Some(to)) if width == SIDE as usize => *to = *from,
            _ => to.copy_from_slice(from),
        }
    }
}

impl Drainage {
    /// The cells of a rectangle, with those of neighbouring faces unfolded into it.
    pub(super) fn window(&self, level: usize, face: Face, rect: Rect) -> Window {
        let (mut window, cells) = (Window::new(rect), self.levels[level].cells);
        let pieces: Vec<Piece> = rect.pieces(face, cells).collect();
        for piece in &pieces {
            match piece.face {
                Some(owner) if owner == face => self.fill(level, face, piece.rect, &mut window),
                Some(owner) => {
                    let mut owned = Window::new(piece.owned_rect());
                    self.fill(level, owner, owned.rect, &mut owned);
                    unfold(piece, &owned, &mut window);
                }
                None => {}
            }
        }
        pieces
            .iter()
            .filter(|piece| piece.face.is_none())
            .for_each(|piece| fill_corner(piece, cells, &mut window));
        window
    }

    /// Copies `part`, which is within the face, into a window. Missing squares are made.
    fn fill(&self, level: usize, face: Face, part: Rect, window: &mut Window) {
        let rect = window.rect;
        if level == 0 {
            let whole = &self.root[face as usize];
            for (from, to) in whole.planes.iter().zip(&mut window.planes) {
                copy(part, (from, whole.rect), (to, rect));
            }
            return;
        }
        let first = part.first.map(|index| index / SIDE);
        let end = part.end.map(|index| (index + SIDE - 1) / SIDE);
        // Batches of equal size waste the least on margins.
        let batch = [0, 1].map(|axis| {
            let count = end[axis] - first[axis];
            let batches = (count + BATCH - 1) / BATCH;
            (count + batches - 1) / batches
        });
        let mut paste = |place: [i64; 2], square: &Square| {
            let own = cells_of(one(place));
            let Some(shared) = own.overlap(part) else { return };
            for (from, to) in square.chunks(AREA).zip(&mut window.planes) {
                copy(shared, (from, own), (to, rect));
            }
        };
        for top in (first[1]..end[1]).step_by(batch[1] as usize) {
            for left in (first[0]..end[0]).step_by(batch[0] as usize) {
                let mut missing = Vec::new();
                for row in top..end[1].min(top + batch[1]) {
                    for column in left..end[0].min(left + batch[0]) {
                        match self.cache.get((level, face, [column, row])) {
                            Some(square) => paste([column, row], &square),
                            None => missing.push([column, row]),
                        }
                    }
                }
                self.make(level, face, &missing, &mut paste);
            }
        }
    }

    fn make(
        &self,
        level: usize,
        face: Face,
        places: &[[i64; 2]],
        paste: &mut dyn FnMut([i64; 2], &Square),
    ) {
        let join = |a: Rect, b: Rect| Rect {
            first: [0, 1].map(|axis| a.first[axis].min(b.first[axis])),
            end: [0, 1].map(|axis| a.end[axis].max(b.end[axis])),
        };
        if level > LAST_SMALL_LEVEL {
            if let Some(squares) = places.iter().copied().map(one).reduce(join) {
                self.make_squares(level, face, squares, &|place| places.contains(&place), paste);
            }
            return;
        }
        let side = SMALL_LEVEL_BLOCKS[level - 1];
        let corner = |place: &[i64; 2]| place.map(|index| index - index % side);
        for first in BTreeSet::from_iter(places.iter().map(corner)) {
            let block = Rect { first, end: first.map(|index| index + side) };
            self.make_squares(level, face, block, &|_| true, paste);
        }
    }

    fn make_squares(
        &self,
        level: usize,
        face: Face,
        squares: Rect,
        is_wanted: &dyn Fn([i64; 2]) -> bool,
        paste: &mut dyn FnMut([i64; 2], &Square),
    ) {
        let Rect { first, end } = cells_of(squares).grown(self.levels[level].margin());
        let above = Rect { first: first.map(|index| index / 2), end: end.map(|index| index / 2) };
        let made = refine(&self.levels[level], face, &self.window(level - 1, face, above));
        let mut planes = [0.0; AREA * PLANES];
        for place in squares.cells().filter(|&place| is_wanted(place)) {
            let own = cells_of(one(place));
            for (from, to) in made.planes.iter().zip(planes.chunks_mut(AREA)) {
                copy(own, (from, made.rect), (to, own));
            }
            let square = Square::from(&planes[..]);
            self.cache.put((level, face, place), &square);
            paste(place, &square);
        }
    }
}

/// Copies another face's cells into a window, turning their points and outlets with them.
fn unfold(piece: &Piece, owned: &Window, window: &mut Window) {
    let outlets = AROUND.map(|step| {
        let turned = piece.turned(step.map(|part| part as f32)).map(|part| part as i32);
        AROUND.iter().position(|&other| other == turned).map_or(NOWHERE, |outlet| outlet as f32)
    });
    for cell in piece.cells() {
        let (from, to) = (owned.rect.index(piece.owned(cell)), window.rect.index(cell));
        let mut values = owned.planes.each_ref().map(|plane| plane[from]);
        [values[POINT[0]], values[POINT[1]]] = piece.turned(POINT.map(|plane| values[plane]));
        values[OUTLET] = outlets.get(values[OUTLET] as usize).copied().unwrap_or(NOWHERE);
        window.planes.iter_mut().zip(values).for_each(|(plane, value)| plane[to] = value);
    }
}

/// No face lies past a corner of the cube. Averages need something there on which the three faces
/// agree, so each cell takes the mean of the three that meet at the corner, and has no stream.
fn fill_corner(piece: &Piece, cells: i64, window: &mut Window) {
    let [inside, outside] = [[0, cells - 1], [-1, cells]]
        .map(|[low, high]| piece.rect.first.map(|index| if index < 0 { low } else { high }));
    let meeting = [inside, [inside[0], outside[1]], [outside[0], inside[1]]];
    let mut means = window.planes.each_ref().map(|plane| {
        let mut values = meeting.map(|cell| plane[window.rect.index(cell)]);
        values.sort_by(f32::total_cmp);
        values.iter().sum::<f32>() / 3.0
    });
    (means[FLOW], means[OUTLET]) = (0.0, NOWHERE);
    for at in piece.cells().map(|cell| window.rect.index(cell)) {
        window.planes.iter_mut().zip(means).for_each(|(plane, mean)| plane[at] = mean);
    }
}
