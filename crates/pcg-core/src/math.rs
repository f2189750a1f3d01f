//! Maths that gives the same bits on every platform.
//!
//! The standard library's `sin`, `exp` and the like call the platform's C library, whose last bits
//! vary with the system and even the CPU. These use `libm`, which is plain Rust. Arithmetic, `sqrt`,
//! `floor` and `round` are exact in IEEE 754 and need no replacement.

mod exp;
mod maths;
pub mod quick;
mod sin_cos;

pub use exp::exp;
pub use maths::Maths;
pub use sin_cos::sin_cos;

/// Adding this and taking it away again leaves the nearest whole number, which is in the sum's low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

macro_rules! portable {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)+) => {$(
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $name($($argument: f64),+) -> f64 {
            libm::$libm($($argument),+)
        }
    )+};
}

portable! {
    /// The sine of an angle in radians.
    sin(x) = sin;
    /// The cosine of an angle in radians.
    cos(x) = cos;
    /// The tangent of an angle in radians.
    tan(x) = tan;
    /// The inverse sine, in radians.
    asin(x) = asin;
    /// The inverse cosine, in radians.
    acos(x) = acos;
    /// The angle of the point (`x`, `y`), from -pi to pi.
    atan2(y, x) = atan2;
    /// The hyperbolic tangent.
    tanh(x) = tanh;
    /// The natural logarithm.
    ln(x) = log;
    /// The natural logarithm of 1 + `x`, accurate near 0.
    ln_1p(x) = log1p;
    /// The logarithm to base 10.
    log10(x) = log10;
    /// The cube root.
    cbrt(x) = cbrt;
}

/// `base` to the power `exponent`, for a base of 0 or more.
///
/// The relative error is about 2^-52 times the result's natural logarithm.
#[inline]
#[must_use]
pub fn pow(base: f64, exponent: f64) -> f64 {
    if exponent == 0.0 { 1.0 } else { exp(exponent * ln(base)) }
}

/// The point `fraction` of the way from `from` to `to`.
#[inline]
#[must_use]
pub fn lerp(from: f64, to: f64, fraction: f64) -> f64 {
    from + (to - from) * fraction
}

/// The value below which a standard normal variable falls with `probability`, in (0, 1).
///
/// Peter Acklam's rational approximation, with a relative error under 1.2e-9.
#[inline]
#[must_use]
pub fn normal_quantile(probability: f64) -> f64 {
    const CENTRE_TOP: [f64; 6] = [
        -39.696_830_286_653_76,
        220.946_098_424_520_5,
        -275.928_510_446_968_7,
        138.357_751_867_269,
        -30.664_798_066_147_16,
        2.506_628_277_459_239,
    ];
    const CENTRE_BOTTOM: [f64; 6] = [
        -54.476_098_798_224_06,
        161.585_836_858_040_9,
        -155.698_979_859_886_6,
        66.801_311_887_719_72,
        -13.280_681_552_885_72,
        1.0,
    ];
    const TAIL_TOP: [f64; 6] = [
        -0.007_784_894_002_430_293,
        -0.322_396_458_041_136_5,
        -2.400_758_277_161_838,
        -2.549_732_539_343_734,
        4.374_664_141_464_968,
        2.938_163_982_698_783,
    ];
    const TAIL_BOTTOM: [f64; 5] = [
        0.007_784_695_709_041_462,
        0.322_467_129_070_039_8,
        2.445_134_137_142_996,
        3.754_408_661_907_416,
        1.0,
    ];

    let offset = probability - 0.5;
    let tail = probability.min(1.0 - probability);
    if tail >= 0.02425 {
        let square = offset * offset;
        offset * polynomial(&CENTRE_TOP, square) / polynomial(&CENTRE_BOTTOM, square)
    } else {
        let depth = (-2.0 * ln(tail)).sqrt();
        (polynomial(&TAIL_TOP, depth) / polynomial(&TAIL_BOTTOM, depth)).copysign(offset)
    }
}

/// A polynomial's value at `x`, given its coefficients from the highest power down.
#[inline]
#[must_use]
pub fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().copied().reduce(|sum, next| sum * x + next).unwrap_or(0.0)
}
