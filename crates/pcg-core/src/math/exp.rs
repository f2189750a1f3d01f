//! The exponential, with the bits of `libm`'s and without its branches.
//!
//! `libm` forks three times on the size of an ordinary argument, which a CPU cannot foresee. The
//! method and its coefficients are those of Sun's fdlibm, as `libm`'s are.

use std::f64::consts::LOG2_E;

use super::ROUNDER;

/// ln 2 in two parts, of which the first can be multiplied exactly.
const LN_2: [f64; 2] =
    [f64::from_bits(0x3fe6_2e42_fee0_0000), f64::from_bits(0x3dea_39ef_3579_3c76)];
/// For r coth(r/2), in powers of r², from the highest.
const SERIES: [f64; 5] = [
    f64::from_bits(0x3e66_3769_72be_a4d0),
    f64::from_bits(0xbebb_bd41_c5d2_6bf1),
    f64::from_bits(0x3f11_566a_af25_de2c),
    f64::from_bits(0xbf66_c16c_16be_bd93),
    f64::from_bits(0x3fc5_5555_5555_553e),
];

/// e to the power `x`.
#[inline]
#[must_use]
pub fn exp(x: f64) -> f64 {
    if !(1e-8..700.0).contains(&x.abs()) {
        return libm::exp(x);
    }
    let unrounded = LOG2_E * x;
    let rounded = unrounded + ROUNDER;
    let twos = rounded - ROUNDER;
    // `libm` rounds in its own way, which can differ only this near to a half.
    if (unrounded - twos).abs() > 0.499_999 {
        return libm::exp(x);
    }
    let (high, low) = (x - twos * LN_2[0], twos * LN_2[1]);
    let rest = high - low;
    let bend = rest - rest * rest * super::polynomial(&SERIES, rest * rest);
    let near_one = 1.0 + (rest * bend / (2.0 - bend) - low + high);
    f64::from_bits(near_one.to_bits().wrapping_add(rounded.to_bits() << 52))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draw, Seed};

    #[test]
    fn every_bit_is_libms() {
        let check = |x: f64| assert_eq!(exp(x).to_bits(), libm::exp(x).to_bits(), "{x:e}");
        let mut stream = Seed::new(1).stream();
        for reach in [1e-7, 0.4, 1.1, 30.0, 760.0] {
            (0..1_000_000).for_each(|_| check(stream.uniform(-reach, reach)));
        }
        for half in (-1100..1100).map(|twos| (f64::from(twos) + 0.5) / LOG2_E) {
            for width in [0.0, 1e-13, 3e-7, 3e-6] {
                (0..50).for_each(|_| check(half + stream.uniform(-width, width)));
            }
        }
        [0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY].into_iter().for_each(check);
        assert!(exp(f64::NAN).is_nan());
    }
}
