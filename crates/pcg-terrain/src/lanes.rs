//! Arithmetic on a block of points at a time, written so that the compiler vectorises it.

/// The points in a block.
pub const LANES: usize = 128;

/// One number for each point of a block.
pub type Lanes = [f32; LANES];

/// A colour or a direction for each point of a block.
pub type Triple = [Lanes; 3];

/// The lanes in a patch, which is the least that work is skipped for.
pub const PATCH: usize = 16;

/// Some of a block's patches, a bit for each.
#[derive(Clone, Copy)]
pub struct Patches(u8);

pub const ZERO: Lanes = [0.0; LANES];

/// Evaluates a formula of `i` for each lane, with the CPU's widest vectors.
///
/// `lanes!(|i| x)` gives one array, and `lanes!(3, |i| [x, y, z])` three. The formula must be free
/// of calls that are not inlined. Do not mix `f64` with long `f32` work: it halves the width.
#[macro_export]
#[doc(hidden)]
macro_rules! lanes {
    ($count:literal, |$i:ident| $formula:expr) => {
        $crate::lanes::columns::<_, $count>(
            #[inline(always)]
            |$i: usize| $formula,
        )
    };
    (|$i:ident| $formula:expr) => {
        $crate::lanes::column(
            #[inline(always)]
            |$i: usize| $formula,
        )
    };
}

/// Changes something in place a lane at a time, which spares the copies that [`lanes!`] makes.
///
/// `update!(&mut land, |land, i| land.height_m[i] += rise_m[i])` visits every lane. With
/// [`Patches`] before the formula, it visits only those.
#[macro_export]
#[doc(hidden)]
macro_rules! update {
    ($target:expr, |$name:ident, $i:ident| $step:expr) => {
        $crate::lanes::each_lane(
            $target,
            #[inline(always)]
            |$name, $i: usize| $step,
        )
    };
    ($target:expr, $patches:expr, |$name:ident, $i:ident| $step:expr) => {
        $crate::lanes::each_lane_of(
            $target,
            $patches,
            #[inline(always)]
            |$name, $i: usize| $step,
        )
    };
}

/// Runs `work` compiled for AVX-512, AVX2 or the target's baseline, whichever is the best here.
#[inline(always)]
pub fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        use fearless_simd::{Level, Simd};
        let level = Level::new();
        if let Some(simd) = level.as_avx512() {
            return simd.vectorize(work);
        } else if let Some(simd) = level.as_avx2() {
            return simd.vectorize(work);
        }
    }
    work()
}

/// [`LANES`], hidden from the compiler, which otherwise unrolls every loop and takes minutes.
#[inline(always)]
pub(crate) fn lane_count() -> usize {
    std::hint::black_box(LANES).min(LANES) & !63
}

#[inline(never)]
pub fn column<T: Copy + Default>(formula: impl Fn(usize) -> T) -> [T; LANES] {
    vectorized(
        #[inline(always)]
        move || {
            let mut out = [T::default(); LANES];
            for (i, out) in out.iter_mut().enumerate().take(lane_count()) {
                *out = formula(i);
            }
            out
        },
    )
}

#[inline(never)]
pub fn columns<T: Copy + Default, const N: usize>(
    formula: impl Fn(usize) -> [T; N],
) -> [[T; LANES]; N] {
    vectorized(
        #[inline(always)]
        move || {
            let mut out = [[T::default(); LANES]; N];
            for i in 0..lane_count() {
                for (out, value) in out.iter_mut().zip(formula(i)) {
                    out[i] = value;
                }
            }
            out
        },
    )
}

// These two capture just two references. Only then is the compiler told that `target` overlaps
// nothing else, which it must know to vectorise.

#[inline(never)]
pub fn each_lane<T>(target: &mut T, step: impl Fn(&mut T, usize)) {
    let step = &step;
    vectorized(
        #[inline(always)]
        move || {
            for i in 0..lane_count() {
                step(target, i);
            }
        },
    );
}

#[inline(never)]
pub fn each_lane_of<T>(target: &mut T, patches: Patches, step: impl Fn(&mut T, usize)) {
    let work = &(patches, step);
    vectorized(
        #[inline(always)]
        move || {
            let (Patches(left), step) = work;
            // The hidden length keeps the inner loop a loop, as `lane_count` does.
            let (mut left, length) = (*left, lane_count() / (LANES / PATCH));
            while left != 0 {
                let first = left.trailing_zeros() as usize * PATCH;
                for i in first..first + length {
                    step(target, i);
                }
                left &= left - 1;
            }
        },
    );
}

impl Patches {
    /// Those with a lane that is not zero.
    pub fn of(values: &Lanes) -> Self {
        let is_used = |patch: &[f32; PATCH]| {
            patch.iter().fold(0, |bits, value| bits | value.to_bits()) << 1 != 0
        };
        let patches = values.as_chunks().0.iter().rev();
        Self(patches.fold(0, |used, patch| used << 1 | u8::from(is_used(patch))))
    }

    /// Those that hold the first `count` lanes.
    pub fn first(count: usize) -> Self {
        Self(((1u32 << count.div_ceil(PATCH)) - 1) as u8)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// Whether any lane is above zero. Work is skipped only where it would be multiplied by zero.
pub fn any(values: &Lanes) -> bool {
    values.iter().fold(false, |found, &value| found | (value > 0.0))
}

/// Unlike `f32::max`, this is one instruction and treats the two zeros alike on every CPU.
#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Raises a value in place. Adding zero stops that becoming a masked store, which is slow on AMD.
#[inline(always)]
pub fn raise(value: &mut f32, least: f32) {
    *value = max(*value, least) + 0.0;
}

/// Clamps to 0..=1.
#[inline(always)]
pub fn unit(value: f32) -> f32 {
    min(max(value, 0.0), 1.0)
}

#[inline(always)]
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 at `from` to 1 at `to`, in either direction.
#[inline(always)]
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = unit((value - from) * (1.0 / (to - from)));
    t * t * (3.0 - 2.0 * t)
}

#[inline(always)]
pub fn square(value: f32) -> f32 {
    value * value
}

/// Adding this rounds to a whole number, and leaves that number in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// The nearest whole number to a value from 0 to 2^22. A cast would not vectorise.
#[inline(always)]
pub fn whole(value: f32) -> u32 {
    (value + ROUNDER).to_bits() & 0x3f_ffff
}

#[inline(always)]
pub fn nearest(value: f32) -> f32 {
    (value + ROUNDER) - ROUNDER
}

/// The sine of an angle in turns, to about 0.001.
#[inline(always)]
pub fn wave(turns: f32) -> f32 {
    let part = turns - nearest(turns);
    let parabola = part * (8.0 - 16.0 * part.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

#[inline(always)]
pub fn at(triple: &Triple, i: usize) -> [f32; 3] {
    [triple[0][i], triple[1][i], triple[2][i]]
}

#[inline(always)]
pub fn put<T: Copy, const N: usize>(columns: &mut [[T; LANES]; N], i: usize, values: [T; N]) {
    for (column, value) in columns.iter_mut().zip(values) {
        column[i] = value;
    }
}

/// The nearest whole number from 0 to 255.
#[inline(always)]
pub fn byte(value: f32) -> u32 {
    whole(min(max(value, 0.0), 255.0))
}

/// A lane's three colours and a share as four bytes, the first lowest.
#[inline(always)]
pub fn packed([red, green, blue]: &Triple, share: f32, i: usize) -> u32 {
    byte(red[i]) | byte(green[i]) << 8 | byte(blue[i]) << 16 | byte(share * 255.0) << 24
}

/// The weights of four values in a Catmull-Rom spline, `share` of the way from the second to the third.
#[inline(always)]
pub fn cubic(share: f32) -> [f32; 4] {
    let (t, u) = (share, 1.0 - share);
    [
        -0.5 * t * u * u,
        1.0 + t * t * (1.5 * t - 2.5),
        1.0 + u * u * (1.5 * u - 2.5),
        -0.5 * u * t * t,
    ]
}

#[inline(always)]
pub fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub fn cross(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline(always)]
pub fn scaled(a: [f32; 3], scale: f32) -> [f32; 3] {
    [a[0] * scale, a[1] * scale, a[2] * scale]
}

/// `a + b * scale`.
#[inline(always)]
pub fn moved(a: [f32; 3], b: [f32; 3], scale: f32) -> [f32; 3] {
    [a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale]
}

#[inline(always)]
pub fn normalized(a: [f32; 3]) -> [f32; 3] {
    scaled(a, 1.0 / max(dot(a, a), 1e-20).sqrt())
}
