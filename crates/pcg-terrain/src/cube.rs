//! The cube around the planet: its faces, and the tiles that they are cut into.

use std::fmt;
use std::ops::{Mul, Neg, Sub};
use std::str::FromStr;

use crate::vector::{self, Vector};
use crate::{Direction, Error};

/// The deepest zoom of a tile: about a metre across on an Earth-sized world.
pub const MAX_ZOOM: u32 = 24;

/// A face of the cube around the planet, oriented as in an OpenGL, Vulkan or Direct3D cube map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Around longitude 90 east.
    PositiveX,
    /// Around longitude 90 west.
    NegativeX,
    /// Around the north pole.
    PositiveY,
    /// Around the south pole.
    NegativeY,
    /// Around longitude 0.
    PositiveZ,
    /// Around longitude 180.
    NegativeZ,
}

impl Face {
    /// The faces in a cube map's order.
    pub const ALL: [Self; 6] = [
        Self::PositiveX,
        Self::NegativeX,
        Self::PositiveY,
        Self::NegativeY,
        Self::PositiveZ,
        Self::NegativeZ,
    ];

    /// `px`, `nx`, `py`, `ny`, `pz` or `nz`.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["px", "nx", "py", "ny", "pz", "nz"][self as usize]
    }

    /// The directions of the face's centre, its right and its top.
    #[must_use]
    pub fn frame(self) -> [[f64; 3]; 3] {
        const X: [f64; 3] = [1.0, 0.0, 0.0];
        const Y: [f64; 3] = [0.0, 1.0, 0.0];
        const Z: [f64; 3] = [0.0, 0.0, 1.0];
        let minus = |axis: [f64; 3]| axis.map(|part| -part);
        match self {
            Self::PositiveX => [X, minus(Z), Y],
            Self::NegativeX => [minus(X), Z, Y],
            Self::PositiveY => [Y, X, minus(Z)],
            Self::NegativeY => [minus(Y), X, Z],
            Self::PositiveZ => [Z, X, Y],
            Self::NegativeZ => [minus(Z), minus(X), Y],
        }
    }

    /// The face that a vector points through, and its parts along that face's centre, right and
    /// bottom. An edge belongs to the earlier of its faces.
    #[inline]
    pub(crate) fn of([x, y, z]: Vector) -> (Self, Vector) {
        if x.abs() >= y.abs() && x.abs() >= z.abs() {
            if x > 0.0 { (Self::PositiveX, [x, -z, -y]) } else { (Self::NegativeX, [-x, z, -y]) }
        } else if y.abs() >= z.abs() {
            if y > 0.0 { (Self::PositiveY, [y, x, z]) } else { (Self::NegativeY, [-y, x, -z]) }
        } else if z > 0.0 {
            (Self::PositiveZ, [z, x, -y])
        } else {
            (Self::NegativeZ, [-z, -x, -y])
        }
    }

    /// [`of`](Self::of) with the face as its number, and with no branches.
    #[inline(always)]
    pub(crate) fn number_of<T>([x, y, z]: [T; 3]) -> (T, [T; 3])
    where
        T: Copy + PartialOrd + From<f32> + Neg<Output = T> + Sub<Output = T> + Mul<Output = T>,
    {
        let size = |part: T| if part > -part { part } else { -part };
        let (is_x, is_y) = ((size(x) >= size(y)) & (size(x) >= size(z)), size(y) >= size(z));
        let pick = |on_x: T, on_y: T, on_z: T| {
            if is_x {
                on_x
            } else if is_y {
                on_y
            } else {
                on_z
            }
        };
        let out = pick(x, y, z);
        let sign = T::from(if out > 0.0.into() { 1.0 } else { -1.0 });
        (
            pick(0.5.into(), 2.5.into(), 4.5.into()) - sign * 0.5.into(),
            [out * sign, pick(-z * sign, x, x * sign), pick(-y, z * sign, -y)],
        )
    }

    /// The vector with these parts along the face's centre, right and bottom. It is exact.
    #[inline]
    pub(crate) fn vector(self, [out, right, down]: Vector) -> Vector {
        let [x, y, z] = match self {
            Self::PositiveX => [out, -down, -right],
            Self::NegativeX => [-out, -down, right],
            Self::PositiveY => [right, out, down],
            Self::NegativeY => [right, -out, -down],
            Self::PositiveZ => [right, -down, out],
            Self::NegativeZ => [-right, -down, -out],
        };
        // Adding zero turns -0 into 0, so that two faces give the same bits for their edge.
        [x + 0.0, y + 0.0, z + 0.0]
    }

    /// The point of a cube of half-width `half` that is `right` and `down` from this face's
    /// centre. Past an edge, the distance continues round it onto the next face.
    #[inline]
    pub(crate) fn folded(self, half: f64, right: f64, down: f64) -> Vector {
        let beyond = (right.abs() - half).max(down.abs() - half).max(0.0);
        self.vector([half - beyond, right.clamp(-half, half), down.clamp(-half, half)])
    }

    /// The cell at `[column, row]` of a face `cells` wide, as the face that owns it numbers it.
    ///
    /// The cell may lie past one edge. Past two, at a corner of the cube, there is none.
    pub(crate) fn cell(self, cells: i64, [column, row]: [i64; 2]) -> Option<(Self, [i64; 2])> {
        match [column, row].map(|index| (0..cells).contains(&index)) {
            [true, true] => Some((self, [column, row])),
            [false, false] => None,
            _ => {
                let centred = |index: i64| (2 * index + 1 - cells) as f64;
                let point = self.folded(cells as f64, centred(column), centred(row));
                let (face, [_, right, down]) = Self::of(point);
                Some((face, [right, down].map(|part| (part as i64 + cells - 1) / 2)))
            }
        }
    }
}

/// A square of a face that is cut into 2^`zoom` each way. It is written as `pz/12/900/3000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileId {
    zoom: u32,
    face: Face,
    place: [u32; 2],
}

impl TileId {
    /// The tile at `[column, row]`, counted from the face's top left.
    pub fn new(face: Face, zoom: u32, place: [u32; 2]) -> Result<Self, Error> {
        let tiles = tiles_across(zoom)?;
        if place.iter().any(|&index| index >= tiles) {
            let remedy = format!("use a column and row from 0 to {}", tiles - 1);
            return Err(Error::new(format!("there is no tile {place:?} at zoom {zoom}"), remedy));
        }
        Ok(Self { zoom, face, place })
    }

    /// The tile that is a whole face.
    #[must_use]
    pub fn whole(face: Face) -> Self {
        Self { zoom: 0, face, place: [0, 0] }
    }

    /// The tile at a zoom that holds a direction. A shared edge belongs to just one of its tiles.
    pub fn containing(direction: Direction, zoom: u32) -> Result<Self, Error> {
        let tiles = tiles_across(zoom)?;
        let (face, [out, right, down]) = Face::of(direction.vector());
        let index =
            |part: f64| (((part / out + 1.0) * 0.5 * f64::from(tiles)) as u32).min(tiles - 1);
        Ok(Self { zoom, face, place: [index(right), index(down)] })
    }

    /// The face that it is part of.
    #[must_use]
    pub fn face(self) -> Face {
        self.face
    }

    /// How many times the face was halved to make it.
    #[must_use]
    pub fn zoom(self) -> u32 {
        self.zoom
    }

    /// Its column and row.
    #[must_use]
    pub fn place(self) -> [u32; 2] {
        self.place
    }

    /// The direction to a point of the tile, from `[0, 0]` at its top left to `[1, 1]`.
    pub fn direction(self, within: [f64; 2]) -> Result<Direction, Error> {
        if within.iter().all(|part| (0.0..=1.0).contains(part)) {
            return Ok(Direction::of_unit(self.unit(within)));
        }
        Err(Error::new(format!("{within:?} is outside the tile"), "use numbers from 0 to 1"))
    }

    /// The direction to its middle.
    #[must_use]
    pub fn centre(self) -> Direction {
        Direction::of_unit(self.unit([0.5, 0.5]))
    }

    /// Where a direction is within the tile, as [`direction`](Self::direction) counts, if it is.
    #[must_use]
    pub fn locate(self, direction: Direction) -> Option<[f64; 2]> {
        // A point of the edge may have been rounded to just outside.
        const SLACK: f64 = 1e-14;
        let [out, right, top] = self.face.frame().map(|axis| vector::dot(axis, direction.vector()));
        let within = [(right, 0), (-top, 1)]
            .map(|(part, axis)| (part / out + 1.0) / self.width() - f64::from(self.place[axis]));
        let is_inside = |part: &f64| (part - 0.5).abs() <= 0.5 + SLACK / self.width();
        (out > 0.0 && within.iter().all(is_inside)).then(|| within.map(|part| part.clamp(0.0, 1.0)))
    }

    /// The tile that this is a quarter of. A whole face has none.
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        let zoom = self.zoom.checked_sub(1)?;
        Some(Self { zoom, place: self.place.map(|index| index / 2), ..self })
    }

    /// Its four quarters, row by row. A tile at [`MAX_ZOOM`] has none.
    #[must_use]
    pub fn children(self) -> Option<[Self; 4]> {
        let [column, row] = self.place.map(|index| index * 2);
        let child =
            |[x, y]: [u32; 2]| Self { zoom: self.zoom + 1, place: [column + x, row + y], ..self };
        (self.zoom < MAX_ZOOM).then(|| [[0, 0], [1, 0], [0, 1], [1, 1]].map(child))
    }

    /// The tiles of the same zoom that touch it, on any face, clockwise from the one above.
    /// At a corner of the cube, only three tiles meet, so one diagonal is missing.
    #[must_use]
    pub fn neighbours(self) -> [Option<Self>; 8] {
        let [column, row] = self.place.map(i64::from);
        AROUND.map(|[x, y]| {
            let (face, place) =
                self.face.cell(1 << self.zoom, [column + i64::from(x), row + i64::from(y)])?;
            Some(Self { face, place: place.map(|index| index as u32), ..self })
        })
    }

    /// The width on a face that spans -1 to 1.
    pub(crate) fn width(self) -> f64 {
        2.0 / f64::from(1u32 << self.zoom)
    }

    pub(crate) fn unit(self, within: [f64; 2]) -> Vector {
        let part = |axis: usize| (f64::from(self.place[axis]) + within[axis]) * self.width() - 1.0;
        vector::unit(self.face.vector([1.0, part(0), part(1)]))
    }
}

/// The steps in columns and rows to the eight neighbours of a square, clockwise from the one above.
pub(crate) const AROUND: [[i32; 2]; 8] =
    [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

fn tiles_across(zoom: u32) -> Result<u32, Error> {
    if zoom > MAX_ZOOM {
        let remedy = format!("use 0 to the limit of {MAX_ZOOM}");
        return Err(Error::new(format!("there is no zoom {zoom}"), remedy));
    }
    Ok(1 << zoom)
}

impl fmt::Display for TileId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [column, row] = self.place;
        write!(formatter, "{}/{}/{column}/{row}", self.face.name(), self.zoom)
    }
}

impl FromStr for TileId {
    type Err = Error;

    /// Reads `FACE/ZOOM/COLUMN/ROW`. The face is its name, or its number from 0 to 5.
    fn from_str(text: &str) -> Result<Self, Error> {
        let wrong = || {
            let remedy = "write FACE/ZOOM/X/Y, as in pz/12/900/3000; the faces are px, nx, py, ny, pz and nz";
            Error::new(format!("`{}` is not a tile", text.escape_debug()), remedy)
        };
        let parts: Vec<&str> = text.split('/').map(str::trim).collect();
        let [face, zoom, column, row] = parts[..] else { return Err(wrong()) };
        let is_named =
            |one: &Face| one.name().eq_ignore_ascii_case(face) || face.parse() == Ok(*one as u8);
        let face = Face::ALL.into_iter().find(is_named).ok_or_else(wrong)?;
        let number = |part: &str| part.parse().map_err(|_| wrong());
        Self::new(face, number(zoom)?, [number(column)?, number(row)?])
    }
}
