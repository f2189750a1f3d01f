//! The sine and cosine, with the bits of `libm`'s and without its branches.
//!
//! `libm` forks on an angle's size and again on its quadrant, which a CPU cannot foresee. The
//! method and its coefficients are those of Sun's fdlibm, as `libm`'s are.

use std::f64::consts::FRAC_2_PI;
use std::hint::select_unpredictable as select;

use super::ROUNDER;

/// A quarter turn in two parts, of which the first can be multiplied exactly.
const QUARTER: [f64; 2] =
    [f64::from_bits(0x3ff9_21fb_5440_0000), f64::from_bits(0x3dd0_b461_1a62_6331)];
/// The series after their first terms, from the lowest power.
const SINE: [u64; 6] = [
    0xbfc5_5555_5555_5549,
    0x3f81_1111_1110_f8a6,
    0xbf2a_01a0_19c1_61d5,
    0x3ec7_1de3_57b1_fe7d,
    0xbe5a_e5e6_8a2b_9ceb,
    0x3de5_d93a_5acf_d57c,
];
const COSINE: [u64; 6] = [
    0x3fa5_5555_5555_554c,
    0xbf56_c16c_16c1_5177,
    0x3efa_01a0_19cb_1590,
    0xbe92_7e4f_809c_52ad,
    0x3e21_ee9e_bdb4_b1c4,
    0xbda8_fae9_be88_38d4,
];

/// The sine and cosine of an angle in radians.
#[inline]
#[must_use]
pub fn sin_cos(x: f64) -> (f64, f64) {
    let rounded = x * FRAC_2_PI + ROUNDER;
    let (quarters, quadrant) = (rounded - ROUNDER, rounded.to_bits());
    let (high, low) = (x - quarters * QUARTER[0], quarters * QUARTER[1]);
    let rest = high - low;
    // `libm` has its own ways near a whole number of quarters, and halfway between two.
    if !(1e-7 + 4e-5 * x.abs() < rest.abs() && rest.abs() < 0.785) {
        return libm::sincos(x);
    }
    let (lost, square) = ((high - rest) - low, rest * rest);
    let (cube, fourth) = (square * rest, square * square);

    let [first, a, b, c, d, e] = SINE.map(f64::from_bits);
    let tail = a + square * (b + square * c) + square * fourth * (d + square * e);
    let unturned = rest + cube * (first + square * tail);
    let turned = rest - ((square * (0.5 * lost - cube * tail) - lost) - cube * first);
    let sin = select(quadrant == ROUNDER.to_bits(), unturned.to_bits(), turned.to_bits());

    let [a, b, c, d, e, f] = COSINE.map(f64::from_bits);
    let tail = square * (a + square * (b + square * c))
        + fourth * fourth * (d + square * (e + square * f));
    let head = 1.0 - 0.5 * square;
    let cos = (head + (((1.0 - head) - 0.5 * square) + (square * tail - rest * lost))).to_bits();

    let (sin, cos) = select(quadrant & 1 == 0, (sin, cos), (cos, sin));
    let signed = |bits: u64, quadrant: u64| f64::from_bits(bits ^ (quadrant & 2) << 62);
    (signed(sin, quadrant), signed(cos, quadrant + 1))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_4;

    use super::*;
    use crate::{Draw, Seed};

    #[test]
    fn every_bit_is_libms() {
        let bits = |(sin, cos): (f64, f64)| (sin.to_bits(), cos.to_bits());
        let check = |x: f64| assert_eq!(bits(sin_cos(x)), bits(libm::sincos(x)), "{x:e}");
        let mut stream = Seed::new(1).stream();
        for reach in [1e-6, 0.9, 8.0, 100.0, 3e4, 1e7] {
            (0..1_000_000).for_each(|_| check(stream.uniform(-reach, reach)));
        }
        for eighths in (-200..200).map(|count| f64::from(count) * FRAC_PI_4) {
            for width in [0.0, 1e-12, 3e-6, 1e-4, 1e-3, 1e-2] {
                (0..300).for_each(|_| check(eighths + stream.uniform(-width, width)));
            }
        }
        [0.0, -0.0, 1e300].into_iter().for_each(check);
        assert!(sin_cos(f64::NAN).0.is_nan() && sin_cos(f64::INFINITY).1.is_nan());
    }
}
