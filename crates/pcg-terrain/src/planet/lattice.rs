//! Square cells on the six faces of the cube, spread so that they are all of nearly one size.

use crate::cube::AROUND;
use crate::vector::{self, Vector};
use crate::{Direction, Face};

/// Bends a face's coordinates to within 1% of equal angles, with no trigonometry.
const BEND: f64 = 0.62;

/// The usual width of a cell, in radians, on a face that is `cells` wide.
pub(super) fn cell_angle(cells: i64) -> f64 {
    (4.0 * std::f64::consts::PI / 6.0).sqrt() / cells as f64
}

/// A coordinate of a face, from 0 to 1, given a direction's parts along it and out of the face.
#[inline(always)]
pub(super) fn spread(part: f64, out: f64) -> f64 {
    0.5 + 0.5 * part * ((1.0 + BEND) / (out * out + BEND * part * part)).sqrt()
}

/// As [`spread`], for coarse samples.
#[inline(always)]
pub(super) fn spread_coarse(part: f32, out: f32) -> f32 {
    0.5 + 0.5 * part * ((1.0 + BEND as f32) / (out * out + BEND as f32 * part * part)).sqrt()
}

/// The inverse of [`spread`], where `out` is 1, for a coordinate that goes from -1 to 1 over a face.
fn unbent(even: f64) -> f64 {
    even / (1.0 + BEND - BEND * even * even).sqrt()
}

/// The weights of four cells in a cubic B-spline, `share` of the way from the second to the third.
#[inline(always)]
pub(super) fn spline(share: f32) -> [f32; 4] {
    let (t, u) = (share, 1.0 - share);
    let inner = |t: f32| 2.0 / 3.0 + t * t * (0.5 * t - 1.0);
    [u * u * u * (1.0 / 6.0), inner(t), inner(u), t * t * t * (1.0 / 6.0)]
}

/// Every cell of the sphere, numbered face by face and row by row.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub cells: i64,
}

impl Lattice {
    pub fn len(self) -> usize {
        (6 * self.cells * self.cells) as usize
    }

    pub fn index(self, face: Face, [column, row]: [i64; 2]) -> usize {
        ((face as i64 * self.cells + row) * self.cells + column) as usize
    }

    /// The direction to each cell's centre.
    pub fn directions(self) -> Vec<Direction> {
        let part = |index: i64| unbent((2 * index + 1) as f64 / self.cells as f64 - 1.0);
        let parts: Vec<f64> = (0..self.cells).map(part).collect();
        let mut directions = Vec::with_capacity(self.len());
        for face in Face::ALL {
            for &down in &parts {
                let unit =
                    |&right: &f64| -> Vector { vector::unit(face.vector([1.0, right, down])) };
                directions.extend(parts.iter().map(unit).map(Direction::of_unit));
            }
        }
        directions
    }

    /// The direction to each corner of a face's cells, and of `apron` more cells all round it.
    pub fn corners(self, face: Face, apron: i64) -> Vec<Direction> {
        let part = |corner: i64| unbent((2 * corner) as f64 / self.cells as f64 - 1.0);
        let parts = Vec::from_iter((-apron..=self.cells + apron).map(part));
        let mut corners = Vec::with_capacity(parts.len() * parts.len());
        for &down in &parts {
            let unit = |&right: &f64| vector::unit(face.vector([1.0, right, down]));
            corners.extend(parts.iter().map(unit).map(Direction::of_unit));
        }
        corners
    }

    /// Each cell's area as a share of the mean, which is within a fifth of 1.
    pub fn areas(self) -> Vec<f32> {
        let part = |index: i64| {
            let even = (2 * index + 1) as f64 / self.cells as f64 - 1.0;
            let root = (1.0 + BEND - BEND * even * even).sqrt();
            (even / root, (1.0 + BEND) / (root * root * root))
        };
        let parts: Vec<(f64, f64)> = (0..self.cells).map(part).collect();
        let area = |(x, wide): (f64, f64), (y, high): (f64, f64)| {
            let squared = 1.0 + x * x + y * y;
            (wide * high / (squared * squared.sqrt()) * 6.0 / std::f64::consts::PI) as f32
        };
        let face: Vec<f32> = parts
            .iter()
            .flat_map(|&row| parts.iter().map(move |&column| area(column, row)))
            .collect();
        face.repeat(6)
    }

    /// Each cell's eight neighbours. At a corner of the cube, the missing one is the cell itself.
    pub fn neighbours(self) -> Vec<[u32; 8]> {
        let (cells, mut all) = (self.cells, Vec::with_capacity(self.len()));
        let steps = AROUND.map(|[x, y]| y * cells as i32 + x);
        for face in Face::ALL {
            for row in 0..cells {
                for column in 0..cells {
                    let own = all.len() as u32;
                    all.push(if column.min(row) > 0 && column.max(row) < cells - 1 {
                        steps.map(|step| own.wrapping_add_signed(step))
                    } else {
                        AROUND.map(|[x, y]| {
                            let other =
                                face.cell(cells, [column + i64::from(x), row + i64::from(y)]);
                            other.map_or(own, |(face, place)| self.index(face, place) as u32)
                        })
                    });
                }
            }
        }
        all
    }
}

/// A rectangle of cells, which may reach past its face's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub first: [i64; 2],
    /// Just past the last column and row.
    pub end: [i64; 2],
}

/// The piece of a [`Rect`] that one face owns.
pub(super) struct Piece {
    pub rect: Rect,
    /// The owner. Past a corner of the cube there is none.
    pub face: Option<Face>,
    /// Where the owner has the piece's first cell, and the steps there for a column and for a row.
    origin: [i64; 2],
    steps: [[i64; 2]; 2],
}

impl Rect {
    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.end[axis] - self.first[axis]) as usize)
    }

    pub fn grown(self, margin: i64) -> Self {
        Self {
            first: self.first.map(|index| index - margin),
            end: self.end.map(|index| index + margin),
        }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let first = [0, 1].map(|axis| self.first[axis].max(other.first[axis]));
        let end = [0, 1].map(|axis| self.end[axis].min(other.end[axis]));
        (first[0] < end[0] && first[1] < end[1]).then_some(Self { first, end })
    }

    pub fn cells(self) -> impl Iterator<Item = [i64; 2]> {
        let Self { first, end } = self;
        (first[1]..end[1]).flat_map(move |row| (first[0]..end[0]).map(move |column| [column, row]))
    }

    /// The position of a cell among the rectangle's, row by row.
    #[inline]
    pub fn index(self, [column, row]: [i64; 2]) -> usize {
        ((row - self.first[1]) * (self.end[0] - self.first[0]) + column - self.first[0]) as usize
    }

    /// Cuts it at the edges of a face that is `cells` wide.
    pub fn pieces(self, face: Face, cells: i64) -> impl Iterator<Item = Piece> {
        (0..9).filter_map(move |ninth| {
            let first = [ninth % 3, ninth / 3].map(|third| (third - 1) * cells);
            let rect = self.overlap(Self { first, end: first.map(|index| index + cells) })?;
            // The middle of the ninth and its next cells show how the owner is turned.
            let [x, y] = first.map(|index| index + cells / 2);
            let Some((owner, middle)) = face.cell(cells, [x, y]) else {
                return Some(Piece { rect, face: None, origin: [0; 2], steps: [[1, 0], [0, 1]] });
            };
            let step = |next: [i64; 2]| {
                face.cell(cells, next).map_or([0; 2], |(_, [a, b])| [a - middle[0], b - middle[1]])
            };
            let steps = [step([x + 1, y]), step([x, y + 1])];
            let origin = [0, 1].map(|axis| {
                middle[axis]
                    + steps[0][axis] * (rect.first[0] - x)
                    + steps[1][axis] * (rect.first[1] - y)
            });
            Some(Piece { rect, face: Some(owner), origin, steps })
        })
    }
}

impl Piece {
    /// A cell as its owner numbers it.
    #[inline]
    pub fn owned(&self, [column, row]: [i64; 2]) -> [i64; 2] {
        let (across, down) = (column - self.rect.first[0], row - self.rect.first[1]);
        [0, 1].map(|axis| {
            self.origin[axis] + self.steps[0][axis] * across + self.steps[1][axis] * down
        })
    }

    /// The piece as its owner numbers it.
    pub fn owned_rect(&self) -> Rect {
        let (a, b) =
            (self.owned(self.rect.first), self.owned(self.rect.end.map(|index| index - 1)));
        Rect {
            first: [0, 1].map(|axis| a[axis].min(b[axis])),
            end: [0, 1].map(|axis| a[axis].max(b[axis]) + 1),
        }
    }

    pub fn is_turned(&self) -> bool {
        self.steps != [[1, 0], [0, 1]]
    }

    /// A vector of the owner's, along the columns and rows of the rectangle.
    #[inline]
    pub fn turned(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        self.steps.map(|[a, b]| a as f32 * x + b as f32 * y)
    }

    pub fn cells(&self) -> impl Iterator<Item = [i64; 2]> + use<> {
        self.rect.cells()
    }
}

/// Mixes the bits of a number, so that each depends on all.
#[inline(always)]
pub(super) fn stir(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x21f0_aaad);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(0x735a_2d97);
    bits ^ (bits >> 15)
}

/// Byte `index` of random bits, as a number from -1 to 1.
#[inline(always)]
pub(super) fn signed(bits: u32, index: u32) -> f32 {
    (((bits >> (8 * index)) & 255) as i32 as f32 - 127.5) * (1.0 / 128.0)
}
