//! Sums of octaves over runs of points: the loops that become vector code.

use fearless_simd::dispatch;
use pcg_core::{Draw, RandomBits, Seed};

use crate::cellular::{Cellular, DISTANCE, EDGES, VALUE};
use crate::lattice::{
    Endless, Kernel, Plane, Tiled, at_least, at_most, locate, locate_from, terms,
};
use crate::simplex::{OpenSimplex2, Simplex};
use crate::square::{Perlin, Value};
use crate::{Basis, Fractal, NoiseBuilder, Simd};

/// The most points in a run. A run's coordinates stay in the first-level cache.
pub(crate) const RUN: usize = 128;

/// The side of a simplex triangle, sqrt(2/3), and its height.
const TRIANGLE: [f64; 2] = [0.816_496_580_927_726, std::f64::consts::FRAC_1_SQRT_2];

#[derive(Clone, Copy, Debug)]
struct Octave {
    frequency: f64,
    shift: [f64; 3],
    keys: [u32; 3],
    weight: f32,
}

/// Octaves of one basis, whose weights add up to 1.
#[derive(Clone, Debug)]
pub(crate) struct Layers {
    basis: Basis,
    fractal: Fractal,
    tile: Option<[f64; 2]>,
    octaves: Vec<Octave>,
}

/// A run's working values, aligned so that no vector straddles two cache lines.
#[repr(C, align(64))]
pub(crate) struct Scratch<const N: usize> {
    points: [[f64; N]; 3],
    cells: [[u32; N]; 3],
    offsets: [[f32; N]; 3],
}

/// A vector that straddles two pages of the stack slows a whole process's noise by a third.
#[repr(align(64))]
struct Aligned<T>(T);

impl<const N: usize> Scratch<N> {
    pub fn new() -> Self {
        Self { points: [[0.0; N]; 3], cells: [[0; N]; 3], offsets: [[0.0; N]; 3] }
    }
}

/// Evaluates `$call` with `$kernel` as the type of `$basis`.
macro_rules! with_kernel {
    ($basis:expr, $kernel:ident => $call:expr) => {
        with_kernel!(@ $basis, $kernel, $call, Perlin: Perlin, Simplex: Simplex,
            OpenSimplex2: OpenSimplex2, Value: Value, Cellular: Cellular<DISTANCE>,
            CellEdges: Cellular<EDGES>, CellValue: Cellular<VALUE>)
    };
    (@ $basis:expr, $kernel:ident, $call:expr, $($name:ident: $type:ty),+) => {
        match $basis {
            $(Basis::$name => {
                type $kernel = $type;
                $call
            })+
        }
    };
}

impl Layers {
    pub fn new(settings: &NoiseBuilder, seed: Seed) -> Self {
        let powers = |ratio: f64| {
            std::iter::successors(Some(1.0), move |last| Some(last * ratio))
                .take(settings.octaves as usize)
        };
        let total: f64 = powers(settings.gain).sum();
        let octaves = (powers(settings.lacunarity).zip(powers(settings.gain)).zip(0..))
            .map(|((scale, weight), index)| {
                let mut stream = seed.derive("octave", index).stream();
                Octave {
                    frequency: settings.frequency * scale,
                    shift: [(); 3].map(|()| stream.unit()),
                    keys: [(); 3].map(|()| (stream.next_bits() >> 32) as u32),
                    weight: (weight / total) as f32,
                }
            })
            .collect();
        Self { basis: settings.basis, fractal: settings.fractal, tile: settings.tile, octaves }
    }

    pub fn get<const D: usize>(&self, point: [f64; D]) -> f32 {
        let mut out = [0.0];
        let point = point.each_ref().map(std::slice::from_ref);
        with_kernel!(self.basis, K => self.sum::<K, D, 1>(point, 0.0, &mut Scratch::new(), &mut out));
        out[0]
    }

    /// Fills a run of at most [`RUN`] points.
    pub fn fill<const D: usize>(
        &self,
        simd: Simd,
        points: [&[f64]; D],
        spacing: f64,
        scratch: &mut Scratch<RUN>,
        out: &mut [f32],
    ) {
        with_kernel!(self.basis, K => dispatch!(simd.level, _ => self.sum::<K, D, RUN>(points, spacing, scratch, out)));
    }

    pub fn count(&self) -> usize {
        self.octaves.len()
    }

    /// Fills a row for each octave with a run of at most [`RUN`] points.
    pub fn fill_each<'a>(
        &self,
        simd: Simd,
        points: [&[f64]; 3],
        scratch: &mut Scratch<RUN>,
        mut rows: impl Iterator<Item = &'a mut [f32]>,
    ) {
        with_kernel!(self.basis, K => dispatch!(simd.level, _ => self.each::<K>(points, scratch, &mut rows)));
    }

    #[inline(always)]
    fn each<K: Kernel>(
        &self,
        [x, y, z]: [&[f64]; 3],
        scratch: &mut Scratch<RUN>,
        rows: &mut dyn Iterator<Item = &mut [f32]>,
    ) {
        let (count, lattice) = (x.len().min(RUN), &mut scratch.points);
        let (y, z) = (&y[..count], &z[..count]);
        for at in 0..count {
            [lattice[0][at], lattice[1][at], lattice[2][at]] = K::to_lattice([x[at], y[at], z[at]]);
        }
        for (octave, row) in self.octaves.iter().zip(rows) {
            row.fill(0.0);
            Octave { weight: 1.0, ..*octave }.add_space::<K, RUN>(scratch, false, row);
        }
    }

    #[inline(always)]
    fn sum<K: Kernel, const D: usize, const N: usize>(
        &self,
        points: [&[f64]; D],
        spacing: f64,
        scratch: &mut Scratch<N>,
        out: &mut [f32],
    ) {
        let count = out.len().min(N);
        let (x, y, z) = (&points[0][..count], &points[1][..count], &points[D - 1][..count]);
        let mut sums = Aligned([0.0; N]);
        let sums = &mut sums.0[..count];
        let shape = self.fractal != Fractal::Fbm;
        let octaves = self.octaves.iter().map_while(|octave| octave.faded(spacing));
        if D == 3 {
            let lattice = &mut scratch.points;
            for at in 0..count {
                [lattice[0][at], lattice[1][at], lattice[2][at]] =
                    K::to_lattice([x[at], y[at], z[at]]);
            }
            for octave in octaves {
                octave.add_space::<K, N>(scratch, shape, sums);
            }
        } else if let Some(tile) = self.tile {
            let mut within = [[0.0; N]; 2];
            for at in 0..count {
                within[0][at] = x[at].rem_euclid(tile[0]) / tile[0];
                within[1][at] = y[at].rem_euclid(tile[1]) / tile[1];
            }
            for octave in octaves {
                let (plane, map) = octave.tiled::<K>(tile);
                octave.add_plane::<K>(plane, map, [&within[0], &within[1]], shape, sums);
            }
        } else {
            // (sqrt 3 - 1) / 2
            let skew = if K::TRIANGULAR { 0.366_025_403_784_438_6 } else { 0.0 };
            for octave in octaves {
                let (along, across) = (octave.frequency * (1.0 + skew), octave.frequency * skew);
                let map = [[along, across], [across, along]];
                octave.add_plane::<K>(Endless(octave.keys), map, [x, y], shape, sums);
            }
        }
        let (scale, shift) = match self.fractal {
            Fractal::Fbm => (1.0, 0.0),
            Fractal::Ridged => (-2.0, 1.0),
            Fractal::Billow => (2.0, -1.0),
        };
        for (out, sum) in out.iter_mut().zip(sums) {
            *out = at_most(at_least(*sum * scale + shift, -1.0), 1.0);
        }
    }
}

impl Octave {
    /// The octave as it shows in samples `spacing` apart: `None` if it is too fine to show at all.
    #[inline(always)]
    fn faded(&self, spacing: f64) -> Option<Self> {
        let share = at_most((2.2 - 4.0 * self.frequency * spacing) as f32, 1.0);
        (share > 0.0).then_some(Self { weight: self.weight * share, ..*self })
    }

    /// What the octave adds to a sum. Folding drops the sign, with no branch.
    #[inline(always)]
    fn share(&self, value: f32, fold: bool) -> f32 {
        f32::from_bits(value.to_bits() & (u32::MAX >> u32::from(fold))) * self.weight
    }

    #[inline(always)]
    fn add_space<K: Kernel, const N: usize>(
        self,
        Scratch { points, cells, offsets }: &mut Scratch<N>,
        fold: bool,
        sums: &mut [f32],
    ) {
        // Separate loops: an `f64` in the kernel's loop would halve the width of its vectors.
        let count = sums.len().min(N);
        for axis in 0..3 {
            for at in 0..count {
                (cells[axis][at], offsets[axis][at]) = locate_from(
                    self.keys[axis],
                    points[axis][at] * self.frequency + self.shift[axis],
                );
            }
        }
        for at in 0..count {
            let terms = terms([cells[0][at], cells[1][at], cells[2][at]], [0; 3]);
            let value = K::space(terms, [offsets[0][at], offsets[1][at], offsets[2][at]]);
            sums[at] += self.share(value, fold);
        }
    }

    #[inline(always)]
    fn add_plane<K: Kernel>(
        self,
        plane: impl Plane,
        map: [[f64; 2]; 2],
        [xs, ys]: [&[f64]; 2],
        fold: bool,
        sums: &mut [f32],
    ) {
        for ((x, y), sum) in xs.iter().zip(ys).zip(sums) {
            let (i, u) = locate(x * map[0][0] + y * map[0][1] + self.shift[0]);
            let (j, v) = locate(x * map[1][0] + y * map[1][1] + self.shift[1]);
            *sum += self.share(K::plane(plane, [i, j], [u, v]), fold);
        }
    }

    /// The repeating lattice nearest to this octave's, and the map to it from fractions of a tile.
    fn tiled<K: Kernel>(&self, [width, height]: [f64; 2]) -> (Tiled, [[f64; 2]; 2]) {
        let cells = |length: f64| (length * self.frequency).round().clamp(1.0, 268_435_456.0);
        let (columns, rows, slip) = if K::TRIANGULAR {
            // Rows of triangles line up again only after an even number of them.
            let pairs = cells(height / TRIANGLE[1] / 2.0);
            (cells(width / TRIANGLE[0]), 2.0 * pairs, pairs)
        } else {
            (cells(width), cells(height), 0.0)
        };
        let period = [columns as i32, rows as i32];
        (Tiled { keys: self.keys, period, slip: slip as i32 }, [[columns, slip], [0.0, rows]])
    }
}
