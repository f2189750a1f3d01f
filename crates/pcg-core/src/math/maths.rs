//! The choice between the two ways of taking powers.

use std::f64::consts::LOG10_E;

use super::quick;
use crate::Interval;

/// Which functions take powers and logarithms. They differ only in their last digits.
///
/// Code that must keep the bits of saved results, and be faster for new ones, takes one of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Maths {
    /// Those of [`math`](super).
    #[default]
    Libm,
    /// Those of [`quick`].
    Quick,
}

impl Maths {
    /// e to the power `x`.
    #[inline(always)]
    #[must_use]
    pub fn exp(self, x: f64) -> f64 {
        if self == Self::Quick { quick::exp(x) } else { super::exp(x) }
    }

    /// The natural logarithm.
    #[inline(always)]
    #[must_use]
    pub fn ln(self, x: f64) -> f64 {
        if self == Self::Quick { quick::ln(x) } else { super::ln(x) }
    }

    /// The logarithm to base 10.
    #[inline(always)]
    #[must_use]
    pub fn log10(self, x: f64) -> f64 {
        if self == Self::Quick { LOG10_E * quick::ln(x) } else { super::log10(x) }
    }

    /// `base` to the power `exponent`, for a base of 0 or more.
    #[inline(always)]
    #[must_use]
    pub fn pow(self, base: f64, exponent: f64) -> f64 {
        if self == Self::Quick { quick::pow(base, exponent) } else { super::pow(base, exponent) }
    }

    /// The cube root of 0 or more.
    #[inline(always)]
    #[must_use]
    pub fn cbrt(self, x: f64) -> f64 {
        if self == Self::Quick { quick::pow(x, 1.0 / 3.0) } else { super::cbrt(x) }
    }

    /// As [`Interval::log_at`].
    #[inline(always)]
    #[must_use]
    pub fn log_at(self, range: Interval, fraction: f64) -> f64 {
        range.clamp(range.min * self.pow(range.max / range.min, fraction))
    }
}
