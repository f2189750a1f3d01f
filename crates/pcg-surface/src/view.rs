//! Which part of the sphere a set of maps shows, and where each pixel lies on it.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use pcg_core::math;
use pcg_data::Problem;
use pcg_terrain::{Face, MAX_ZOOM};

use crate::field::lanes::{LANES, Points, put, update};

/// The widest map, in pixels.
pub const MAX_WIDTH: u32 = 16_384;

/// A rectangle of pixels on the sphere. Its size is checked before anything is allocated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    width: u32,
    /// The face, its width in pixels at this zoom, and the tile's first column and row in those.
    tile: Option<(Face, f64, [f64; 2])>,
}

impl View {
    /// The whole planet by longitude and latitude, `width` by half of `width`.
    pub fn equirectangular(width: u32) -> Result<Self, Problem> {
        if (4..=MAX_WIDTH).contains(&width) && width.is_multiple_of(2) {
            return Ok(Self { width, tile: None });
        }
        let remedy = format!("use an even number from 4 to the limit of {MAX_WIDTH}");
        Err(Problem::new(format!("a map cannot be {width} pixels wide"), remedy))
    }

    /// One face of a cube map, `size` pixels square.
    pub fn face(face: Face, size: u32) -> Result<Self, Problem> {
        Self::tile(face, 0, [0, 0], size)
    }

    /// The tile at `[column, row]` of a face that is cut into 2^`zoom` tiles each way.
    pub fn tile(face: Face, zoom: u32, place: [u32; 2], size: u32) -> Result<Self, Problem> {
        if !(1..=MAX_WIDTH).contains(&size) {
            let remedy = format!("use 1 to the limit of {MAX_WIDTH}");
            return Err(Problem::new(format!("a tile cannot be {size} pixels wide"), remedy));
        }
        if zoom > MAX_ZOOM {
            let remedy = format!("use 0 to the limit of {MAX_ZOOM}");
            return Err(Problem::new(format!("there is no zoom {zoom}"), remedy));
        }
        let tiles = 1u32 << zoom;
        if place.iter().any(|&index| index >= tiles) {
            let remedy = format!("use a column and row from 0 to {}", tiles - 1);
            return Err(Problem::new(format!("there is no tile {place:?} at zoom {zoom}"), remedy));
        }
        let pixels = |tiles: u32| f64::from(tiles) * f64::from(size);
        Ok(Self { width: size, tile: Some((face, pixels(tiles), place.map(pixels))) })
    }

    /// The width in pixels.
    #[must_use]
    pub fn width(self) -> u32 {
        self.width
    }

    /// The height in pixels.
    #[must_use]
    pub fn height(self) -> u32 {
        if self.tile.is_some() { self.width } else { self.width / 2 }
    }

    /// The rows in runs of a few megabytes each, top first, for [`Surface::rows`](crate::Surface::rows).
    pub fn strips(self) -> impl Iterator<Item = Range<u32>> {
        const ROWS: u32 = 64;
        (0..self.height().div_ceil(ROWS))
            .map(move |at| at * ROWS..self.height().min((at + 1) * ROWS))
    }

    /// The direction from the planet's centre to the middle of a pixel, of length 1.
    #[must_use]
    pub fn direction(self, column: u32, row: u32) -> [f64; 3] {
        let (across, up) = (self.across(column.into()), self.up(row.into()));
        let Some((face, ..)) = self.tile else {
            let ((sin, cos), (y, flat)) = (math::sin_cos(across), math::sin_cos(up));
            return [flat * sin, y, flat * cos];
        };
        on_face(face.frame(), across, up)
    }

    /// Whether the left and right edges meet.
    pub(crate) fn wraps(self) -> bool {
        self.tile.is_none()
    }

    /// The greatest distance between neighbouring pixels, in radians.
    pub(crate) fn spacing(self) -> f64 {
        self.tile.map_or(TAU / f64::from(self.width), |(_, pixels, _)| 2.0 / pixels)
    }

    /// A column's longitude, or its place from -1 to 1 across the face.
    pub(crate) fn across(self, column: i64) -> f64 {
        let (first, half) = self.tile.map_or((0.0, PI), |(_, _, first)| (first[0], 1.0));
        (first + column as f64 + 0.5) * self.spacing() - half
    }

    /// A row's latitude, or its place from -1 to 1 up the face. Rows beyond a pole pass over it.
    pub(crate) fn up(self, row: i64) -> f64 {
        let (first, half) = self.tile.map_or((0.0, PI / 2.0), |(_, _, first)| (first[1], 1.0));
        half - (first + row as f64 + 0.5) * self.spacing()
    }

    /// The first column and row among those of the whole face or planet.
    pub(crate) fn origin(self) -> [i64; 2] {
        self.tile.map_or([0; 2], |(_, _, first)| first.map(|index| index as i64))
    }

    /// What the directions in a column share.
    pub(crate) fn column_terms(self, column: i64) -> [f64; 2] {
        self.terms(self.across(column))
    }

    /// What the directions in a row share.
    pub(crate) fn row_terms(self, row: i64) -> [f64; 2] {
        self.terms(self.up(row))
    }

    fn terms(self, place: f64) -> [f64; 2] {
        if self.wraps() { math::sin_cos(place).into() } else { [place, 0.0] }
    }

    /// Sets each lane to the direction with the terms of a column and of a row.
    pub(crate) fn directions(
        self,
        directions: &mut [[f64; LANES]; 3],
        terms: impl Fn(usize) -> [[f64; 2]; 2],
    ) {
        if let Some((face, ..)) = self.tile {
            let frame = face.frame();
            update!(directions, |directions, i| {
                let [[across, _], [up, _]] = terms(i);
                put(directions, i, on_face(frame, across, up));
            });
        } else {
            update!(directions, |directions, i| {
                let [[sin, cos], [y, flat]] = terms(i);
                put(directions, i, [flat * sin, y, flat * cos]);
            });
        }
    }

    /// `count` columns that are `step` apart, in runs.
    pub(crate) fn runs(self, first: i64, count: usize, step: i64) -> Vec<Columns> {
        let run = |start: usize| {
            let count = LANES.min(count - start);
            let terms: [[f64; 2]; LANES] = std::array::from_fn(|at| {
                self.column_terms(first + (start + at.min(count - 1)) as i64 * step)
            });
            Columns { terms: [0, 1].map(|term| terms.map(|pair| pair[term])), count }
        };
        (0..count).step_by(LANES).map(run).collect()
    }
}

/// The direction to a place on a face.
#[inline(always)]
fn on_face([centre, right, top]: [[f64; 3]; 3], across: f64, up: f64) -> [f64; 3] {
    let scale = 1.0 / (1.0 + up * up + across * across).sqrt();
    let axis = |axis: usize| (centre[axis] + top[axis] * up + right[axis] * across) * scale;
    [axis(0), axis(1), axis(2)]
}

/// What every row shares for a run of up to [`LANES`] columns.
pub(crate) struct Columns {
    terms: [[f64; LANES]; 2],
    pub count: usize,
}

impl Columns {
    pub fn points(&self, view: View, row: i64) -> Points {
        let mut points = Points::spaced(view.spacing() as f32);
        self.place(view, view.row_terms(row), &mut points);
        points
    }

    /// Moves `points` to these columns of the row with some terms.
    pub fn place(&self, view: View, row: [f64; 2], points: &mut Points) {
        let [first, second] = &self.terms;
        view.directions(
            &mut points.exact.axes,
            #[inline(always)]
            |i| [[first[i], second[i]], row],
        );
        let [x, y, z] = &points.exact.axes;
        update!(&mut points.unit, |unit, i| put(unit, i, [x[i] as f32, y[i] as f32, z[i] as f32]));
        points.exact.count = self.count;
    }
}
