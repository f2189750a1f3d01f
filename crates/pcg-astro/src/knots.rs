//! Interpolation in published tables.

use pcg_core::math;

/// The row at `x`, linear between rows and flat beyond them. Column 0 is `x`, and rises.
#[inline(always)]
pub(crate) fn interpolate<const N: usize>(rows: &[[f64; N]], x: f64) -> [f64; N] {
    let next = count_to(rows, |row| row[0] <= x).clamp(1, rows.len() - 1);
    let (left, right) = (rows[next - 1], rows[next]);
    let fraction = ((x - left[0]) / (right[0] - left[0])).clamp(0.0, 1.0);
    std::array::from_fn(|column| math::lerp(left[column], right[column], fraction))
}

/// As `partition_point`, in two steps whose tests do not wait for each other as a search's do.
#[inline(always)]
pub(crate) fn count_to<T>(rows: &[T], is_passed: impl Fn(&T) -> bool) -> usize {
    const STRIDE: usize = 6;
    let strides = (1..=rows.len() / STRIDE).filter(|at| is_passed(&rows[at * STRIDE - 1])).count();
    let last = rows.len() - 1;
    let within = (0..STRIDE - 1).filter(|at| is_passed(&rows[(strides * STRIDE + at).min(last)]));
    (strides * STRIDE + within.count()).min(rows.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_agrees_with_a_search() {
        for length in 1..50 {
            let rows = Vec::from_iter(0..length);
            (0..=length).for_each(|end| assert_eq!(count_to(&rows, |&row| row < end), end));
        }
    }
}
