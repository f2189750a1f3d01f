//! A function given by a few points.

use std::fmt;

/// Up to this many points are quicker to count than to search, since no test waits for another.
const FEW: usize = 8;

/// A function that is linear between its points and flat beyond them.
///
/// ```
/// let odds = pcg_core::Curve::new(vec![[1.0, 0.0], [11.0, 10.0]])?;
/// assert_eq!([odds.at(0.0), odds.at(6.0), odds.at(99.0)], [0.0, 5.0, 10.0]);
/// # Ok::<(), pcg_core::CurveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "tables",
    derive(serde::Deserialize, schemars::JsonSchema),
    serde(try_from = "Vec<[f64; 2]>"),
    schemars(inline, description = "", extend("format" = "curve", "minItems" = 1))
)]
pub struct Curve {
    points: Box<[[f64; 2]]>,
    #[cfg_attr(feature = "tables", schemars(skip))]
    pieces: Box<Pieces>,
}

/// A curve laid out to be read with no branch.
#[derive(Clone, Debug, PartialEq)]
struct Pieces {
    /// The x of the first few points, and then infinity.
    starts: [f64; FEW],
    last_x: f64,
    /// By how many points are passed: x, y, run and rise. The two ends are flat.
    lines: Box<[[f64; 4]]>,
}

impl Pieces {
    fn new(points: &[[f64; 2]]) -> Self {
        let (first, last) = (points[0], points[points.len() - 1]);
        // Adding -0 changes no number, not even -0.
        let flat = |[x, y]: [f64; 2]| [x, y, 1.0, -0.0];
        let sloped =
            points.array_windows().map(|&[[x, y], [to_x, to_y]]| [x, y, to_x - x, to_y - y]);
        Self {
            starts: std::array::from_fn(|at| {
                points.get(at).map_or(f64::INFINITY, |point| point[0])
            }),
            last_x: last[0],
            lines: [flat(first)].into_iter().chain(sloped).chain([flat(last)]).collect(),
        }
    }
}

/// The points given for a [`Curve`] were missing, not finite or out of order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CurveError;

impl Curve {
    /// Takes `[x, y]` points in order of rising `x`.
    pub fn new(points: Vec<[f64; 2]>) -> Result<Self, CurveError> {
        let finite = points.iter().flatten().all(|value| value.is_finite());
        let rising = points.is_sorted_by(|left, right| left[0] < right[0]);
        if !finite || !rising || points.is_empty() {
            return Err(CurveError);
        }
        Ok(Self { pieces: Box::new(Pieces::new(&points)), points: points.into() })
    }

    /// The function's value at `x`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[must_use]
    pub fn at(&self, x: f64) -> f64 {
        let Pieces { starts, last_x, lines } = &*self.pieces;
        let passed = match self.points.len() {
            ..=FEW => starts.iter().filter(|&&start| start <= x).count(),
            _ => self.search(x),
        };
        let [from_x, from_y, run, rise] = lines[passed.min(lines.len() - 1)];
        let x = if x > starts[0] { x } else { starts[0] };
        let x = if x < *last_x { x } else { *last_x };
        from_y + rise * ((x - from_x) / run)
    }

    #[inline(never)]
    fn search(&self, x: f64) -> usize {
        self.points.partition_point(|point| point[0] <= x)
    }

    /// The points, in order.
    #[must_use]
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }
}

impl TryFrom<Vec<[f64; 2]>> for Curve {
    type Error = CurveError;

    fn try_from(points: Vec<[f64; 2]>) -> Result<Self, CurveError> {
        Self::new(points)
    }
}

impl fmt::Display for CurveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a curve needs one or more finite [x, y] points, in order of rising x")
    }
}

impl std::error::Error for CurveError {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draw, Seed, math};

    fn plainly(points: &[[f64; 2]], x: f64) -> f64 {
        match points.partition_point(|point| point[0] <= x) {
            0 => points[0][1],
            all if all == points.len() => points[all - 1][1],
            next => {
                let ([left_x, left_y], [right_x, right_y]) = (points[next - 1], points[next]);
                math::lerp(left_y, right_y, (x - left_x) / (right_x - left_x))
            }
        }
    }

    #[test]
    fn it_has_the_bits_of_plain_interpolation() {
        let mut stream = Seed::new(1).stream();
        for count in (1..=2 * FEW).cycle().take(400) {
            let point = |at: usize| [at as f64 - 3.0, stream.int(-2..=2) as f64 * -stream.unit()];
            let points = Vec::from_iter((0..count).map(point));
            let curve = Curve::new(points.clone()).unwrap();
            let odd = [-0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX];
            for x in (-50..150).map(|tenths| f64::from(tenths) / 10.0).chain(odd) {
                assert_eq!(curve.at(x).to_bits(), plainly(&points, x).to_bits(), "{points:?} {x}");
            }
        }
    }
}
