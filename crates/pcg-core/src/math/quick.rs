//! Powers and logarithms from small tables, in half of the time that `libm` takes.
//!
//! They give the same bits on every platform, but not those of the functions in [`math`](super).
//! The error is under 3e-15 times the larger of 1 and the natural logarithm involved. It is
//! relative for a power, and absolute for a logarithm.
//!
//! ```
//! use pcg_core::math::quick;
//!
//! assert!((quick::pow(2.0, 10.0) - 1024.0).abs() < 1e-11);
//! assert_eq!((quick::exp(0.0), quick::ln(1.0)), (1.0, 0.0));
//! ```

use std::f64::consts::LN_2;

use super::ROUNDER;

/// Each table cuts a doubling into this many steps.
const STEPS: usize = 1 << STEP_BITS;
const STEP_BITS: u32 = 7;
const FRACTION_BITS: u32 = 52;
const ONE: u64 = 1f64.to_bits();

/// The bits of 2 to the power of each step.
const POWERS: &[u64; STEPS] = &{
    let (mut powers, mut step) = ([0; STEPS], 0);
    while step < STEPS {
        powers[step] = exp_by_series(LN_2 * step as f64 / STEPS as f64).to_bits();
        step += 1;
    }
    powers
};

/// The inverse and the logarithm of each step from 1 to 2.
const KNOTS: &[[f64; 2]; STEPS] = &{
    let (mut knots, mut step) = ([[0.0; 2]; STEPS], 0);
    while step < STEPS {
        let knot = 1.0 + step as f64 / STEPS as f64;
        knots[step] = [1.0 / knot, ln_by_series(knot)];
        step += 1;
    }
    knots
};

const fn exp_by_series(x: f64) -> f64 {
    let (mut sum, mut term) = (1.0, 24);
    while term > 0 {
        sum = 1.0 + sum * x / term as f64;
        term -= 1;
    }
    sum
}

const fn ln_by_series(x: f64) -> f64 {
    let (z, mut sum, mut term) = ((x - 1.0) / (x + 1.0), 0.0, 41);
    while term > 0 {
        sum = sum * z * z + 1.0 / term as f64;
        term -= 2;
    }
    2.0 * z * sum
}

// Inlining lets neighbouring powers overlap. WebAssembly is spared its size.

/// e to the power `x`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[must_use]
pub fn exp(x: f64) -> f64 {
    const STEP: f64 = LN_2 / STEPS as f64;
    if x.abs() < 700.0 {
        let steps = x * (1.0 / STEP);
        let rounded = steps + ROUNDER;
        let (whole, rest) = (rounded.to_bits(), (steps - (rounded - ROUNDER)) * STEP);
        let doublings = whole >> STEP_BITS << FRACTION_BITS;
        let near = f64::from_bits(POWERS[whole as usize % STEPS].wrapping_add(doublings));
        let square = rest * rest;
        let bend = (0.5 + rest * (1.0 / 6.0)) + square * (1.0 / 24.0);
        (near + near * rest) + (near * square) * bend
    } else {
        unusual(libm::exp, x)
    }
}

/// The natural logarithm.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[must_use]
pub fn ln(x: f64) -> f64 {
    const USUAL: std::ops::Range<u64> = f64::MIN_POSITIVE.to_bits()..f64::INFINITY.to_bits();
    const STEP_SHIFT: u32 = FRACTION_BITS - STEP_BITS;
    if !USUAL.contains(&x.to_bits()) {
        return unusual(libm::log, x);
    }
    let steps = x.to_bits().wrapping_sub(ONE - (1 << (STEP_SHIFT - 1))) as i64 >> STEP_SHIFT;
    let ([inverse, log], doublings) = (KNOTS[steps as usize % STEPS], steps >> STEP_BITS);
    let scaled = f64::from_bits(x.to_bits().wrapping_sub((doublings as u64) << FRACTION_BITS));
    let rest = scaled * inverse - 1.0;
    let square = rest * rest;
    let low = (doublings as f64 * LN_2 + log + rest) + square * (rest * (1.0 / 3.0) - 0.5);
    low + (square * square) * (rest * 0.2 - 0.25)
}

/// `base` to the power `exponent`, for a base of 0 or more.
#[inline(always)]
#[must_use]
pub fn pow(base: f64, exponent: f64) -> f64 {
    if exponent == 0.0 { 1.0 } else { exp(exponent * ln(base)) }
}

#[cold]
#[inline(never)]
fn unusual(function: fn(f64) -> f64, x: f64) -> f64 {
    function(x)
}
