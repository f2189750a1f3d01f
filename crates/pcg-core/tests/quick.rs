//! The quick powers and logarithms keep to their stated error, and to their bits.

use pcg_core::math::{self, Maths, quick};
use pcg_core::{Draw, Interval, Seed, mix};

#[test]
fn the_error_is_as_stated() {
    let mut stream = Seed::new(1).stream();
    for reach in [1e-9, 0.01, 1.0, 30.0, 705.0] {
        for _ in 0..200_000 {
            let log = stream.uniform(-reach, reach);
            let (power, most) = (math::exp(log), 3e-15 * log.abs().max(1.0));
            assert!((quick::exp(log) / power - 1.0).abs() < most, "exp {log}");
            assert!((quick::ln(power) - math::ln(power)).abs() < most, "ln {power}");
        }
    }
}

#[test]
fn unusual_numbers_give_what_libm_does() {
    for x in
        [0.0, -0.0, 1e-310, 1e300, -1e300, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::NAN]
    {
        for (quick, exact) in [(quick::exp(x), math::exp(x)), (quick::ln(x), math::ln(x))] {
            let is_same = quick == exact || quick.is_nan() && exact.is_nan();
            assert!(is_same || (quick / exact - 1.0).abs() < 1e-15, "{x}: {quick} and {exact}");
        }
    }
    assert_eq!([quick::pow(0.0, 2.0), quick::pow(0.0, 0.0), quick::pow(1.0, 7.0)], [0.0, 1.0, 1.0]);
}

#[test]
fn both_kinds_of_maths_agree() {
    let all = |maths: Maths, x: f64| {
        let range = Interval::new(0.1, 0.1 + x);
        [
            maths.exp(x),
            maths.ln(x),
            maths.log10(x),
            maths.pow(x, -2.5),
            maths.cbrt(x),
            maths.log_at(range, 0.3),
        ]
    };
    for x in [0.001, 0.7, 3.0, 50.0] {
        let range = Interval::new(0.1, 0.1 + x);
        let released = [
            math::exp(x),
            math::ln(x),
            math::log10(x),
            math::pow(x, -2.5),
            math::cbrt(x),
            range.log_at(0.3),
        ];
        assert_eq!(all(Maths::Libm, x), released);
        for (quick, exact) in all(Maths::Quick, x).into_iter().zip(released) {
            assert!((quick / exact - 1.0).abs() < 1e-13, "{x}: {quick} and {exact}");
        }
    }
}

/// Saved worlds rely on these.
#[test]
fn the_bits_never_change() {
    let mut stream = Seed::new(2).stream();
    let powers =
        (0..20_000).map(|_| quick::pow(stream.uniform(0.0, 90.0), stream.uniform(-9.0, 9.0)));
    assert_eq!(powers.fold(0, |hash, power| mix(hash ^ power.to_bits())), 0x7ef37c363c8438c1);
}
