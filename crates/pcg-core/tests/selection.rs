//! The four forms of weighted selection: their odds, their edges and their errors.

use pcg_core::{AliasTable, DynamicTable, RandomBits, ScanTable, Seed, StableTable, WeightError};
use proptest::prelude::*;

/// Gives one word for ever.
struct Constant(u64);

impl RandomBits for Constant {
    fn next_bits(&mut self) -> u64 {
        self.0
    }
}

fn rows(weights: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    weights.iter().copied().enumerate()
}

fn stable(weights: &[f64]) -> Result<StableTable<usize>, WeightError> {
    StableTable::new(rows(weights).map(|(row, weight)| (format!("row-{row}"), row, weight)))
}

/// How often each row is picked, by each form.
fn counts(weights: &[f64], draws: u64) -> [(&'static str, Vec<u64>); 5] {
    let count = |pick: &mut dyn FnMut(u64) -> usize| {
        let mut counts = vec![0; weights.len()];
        (0..draws).for_each(|draw| counts[pick(draw)] += 1);
        counts
    };
    let stream = &mut Seed::new(11).stream();
    let scan = ScanTable::new(rows(weights)).unwrap();
    let alias = AliasTable::new(rows(weights)).unwrap();
    let dynamic = DynamicTable::new(rows(weights)).unwrap();
    let stable = stable(weights).unwrap();
    let mut filled = vec![0; draws as usize];
    alias.fill(&mut Seed::new(12).stream(), &mut filled);
    [
        ("filled", count(&mut |draw| filled[draw as usize])),
        ("scan", count(&mut |_| *scan.pick(stream))),
        ("alias", count(&mut |_| *alias.pick(stream))),
        ("dynamic", count(&mut |_| *dynamic.pick(stream).unwrap())),
        // Consecutive numbers are the least random seeds that a caller could give.
        ("stable", count(&mut |draw| *stable.pick(Seed::new(draw)))),
    ]
}

/// Pearson's test, at about five standard deviations by the Wilson-Hilferty approximation.
fn fits(weights: &[f64], counts: &[u64]) -> bool {
    let per_weight = counts.iter().sum::<u64>() as f64 / weights.iter().sum::<f64>();
    let (mut chi_square, mut freedom) = (0.0, -1.0);
    for (&weight, &count) in weights.iter().zip(counts) {
        if weight > 0.0 {
            let excess = count as f64 - weight * per_weight;
            chi_square += excess * excess / (weight * per_weight);
            freedom += 1.0;
        } else if count > 0 {
            return false;
        }
    }
    let variance: f64 = 2.0 / (9.0 * freedom);
    let root = 1.0 - variance + 5.0 * variance.sqrt();
    chi_square < freedom * root * root * root
}

#[test]
fn every_form_passes_chi_square() {
    let many: Vec<f64> = (0..150).map(|row| f64::from(row * 37 % 11)).collect();
    for weights in [
        &[1.0, 1.0][..],
        &[0.0, 76.0, 12.0, 0.0, 7.6, 3.0, 0.6, 0.01, 0.0],
        &[3e-200, 1e-200, 5e-201],
        &[3e280, 1e280, 5e279],
        &many,
    ] {
        for (form, counts) in counts(weights, 400_000) {
            assert!(fits(weights, &counts), "{form} with {weights:?} gave {counts:?}");
        }
    }
}

#[test]
fn the_chi_square_test_notices_a_small_bias() {
    for (form, counts) in counts(&[50.0, 30.0, 20.0], 400_000) {
        assert!(!fits(&[51.0, 29.0, 20.0], &counts), "{form}");
    }
}

#[test]
fn weights_whose_sum_overflows_keep_their_odds() {
    let weights = [f64::MAX, 0.5 * f64::MAX, 0.5 * f64::MAX];
    let (alias, stable) = (AliasTable::new(rows(&weights)).unwrap(), stable(&weights).unwrap());
    let (stream, mut counts) = (&mut Seed::new(3).stream(), [0; 3]);
    for seed in 0..50_000 {
        counts[*alias.pick(stream)] += 1;
        counts[*stable.pick(Seed::new(seed))] += 1;
    }
    assert!(fits(&[2.0, 1.0, 1.0], &counts), "{counts:?}");
    let scan = ScanTable::new(rows(&weights)).unwrap();
    assert_eq!([0.49, 0.51, 0.76].map(|point| *scan.at(point)), [0, 1, 2]);
}

#[test]
fn a_one_in_a_billion_row_owns_its_share_of_the_words() {
    let weights = [5e8, 1.0, 5e8 - 1.0];
    let (scan, dynamic) =
        (ScanTable::new(rows(&weights)).unwrap(), DynamicTable::new(rows(&weights)).unwrap());
    for (point, row) in
        [(0.5 - 1e-12, 0), (0.5 + 1e-12, 1), (0.5 + 0.999e-9, 1), (0.5 + 1.001e-9, 2)]
    {
        let word = &mut Constant((point * u64::MAX as f64) as u64);
        assert_eq!((*scan.pick(word), *dynamic.pick(word).unwrap()), (row, row));
    }
}

#[test]
fn zero_is_never_picked_even_by_the_extreme_words() {
    let weights = [0.0, 2.0, 0.0, 1.0, 0.0];
    for word in [0, 1, 2, 4, 7, u64::MAX / 3 * 2, u64::MAX - 7, u64::MAX] {
        let word = &mut Constant(word);
        assert!(weights[*ScanTable::new(rows(&weights)).unwrap().pick(word)] > 0.0);
        assert!(weights[*AliasTable::new(rows(&weights)).unwrap().pick(word)] > 0.0);
        assert!(weights[*DynamicTable::new(rows(&weights)).unwrap().pick(word).unwrap()] > 0.0);
    }
}

#[test]
fn bad_weights_are_refused_with_their_row() {
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        let weights = [1.0, 2.0, bad];
        let message = format!("row 2 has weight {bad}; use a finite number, 0 or more");
        assert_eq!(ScanTable::new(rows(&weights)).unwrap_err().to_string(), message);
        assert_eq!(AliasTable::new(rows(&weights)).unwrap_err().to_string(), message);
        assert_eq!(DynamicTable::new(rows(&weights)).unwrap_err().to_string(), message);
        assert!(stable(&weights).unwrap_err().to_string().starts_with("row `row-2` has weight"));
    }
    assert_eq!(AliasTable::new(rows(&[])).unwrap_err(), WeightError::Empty);
    assert_eq!(stable(&[0.0, -0.0]).unwrap_err(), WeightError::AllZero);
    let twins = StableTable::new([("a", (), 1.0), ("b", (), 1.0), ("a", (), 0.0)]);
    assert_eq!(twins.unwrap_err(), WeightError::DuplicateId("a".into()));
}

#[test]
fn a_refused_change_leaves_a_dynamic_table_as_it_was() {
    let mut table = DynamicTable::new(rows(&[1.0, 2.0])).unwrap();
    assert_eq!(table.set_weight(2, 1.0), Err(WeightError::NoSuchRow(2)));
    assert_eq!(table.set_weight(0, 1e300), Err(WeightError::TooLarge { row: 0, weight: 1e300 }));
    assert!(table.push(2, f64::NAN).is_err());
    assert_eq!((table.total_weight(), table.weight(0), table.weight(2)), (3.0, Some(1.0), None));
    table.set_weight(0, 0.0).unwrap();
    table.set_weight(1, 0.0).unwrap();
    assert_eq!(table.pick(&mut Seed::new(1).stream()), None);
}

#[test]
fn a_new_five_percent_row_takes_five_percent_and_moves_nothing_else() {
    let (before, after) =
        (stable(&[70.0, 20.0, 5.0]).unwrap(), stable(&[70.0, 20.0, 5.0, 5.0]).unwrap());
    let changed: Vec<Seed> =
        (0..200_000).map(Seed::new).filter(|&seed| before.pick(seed) != after.pick(seed)).collect();
    assert!(changed.iter().all(|&seed| *after.pick(seed) == 3));
    assert!(changed.len().abs_diff(10_000) < 500, "{}", changed.len());
}

fn weight() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), 0.0..1.0, 0.0..1e15]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_dynamic_table_forgets_its_history(
        mut weights in prop::collection::vec(weight(), 1..90),
        changes in prop::collection::vec((any::<prop::sample::Index>(), weight()), 0..200),
    ) {
        let mut changed = DynamicTable::new(rows(&weights)).unwrap();
        for (row, weight) in changes {
            let row = row.index(weights.len());
            weights[row] = weight;
            changed.set_weight(row, weight).unwrap();
        }
        let fresh = DynamicTable::new(rows(&weights)).unwrap();
        prop_assert_eq!(changed.total_weight(), fresh.total_weight());
        for seed in (0..50).map(Seed::new) {
            let pick = changed.pick(&mut seed.stream());
            prop_assert_eq!(pick, fresh.pick(&mut seed.stream()));
            prop_assert!(pick.map_or(fresh.total_weight() == 0.0, |&row| weights[row] > 0.0));
        }
    }

    #[test]
    fn a_stable_pick_ignores_order_and_losers(weights in prop::collection::vec(0.1..10.0, 2..30), seed: u64) {
        let (table, seed) = (stable(&weights).unwrap(), Seed::new(seed));
        let winner = *table.pick(seed);
        let keeps = |row: usize| row == winner || row.is_multiple_of(3);
        let kept = (0..weights.len()).rev().filter(|&row| keeps(row));
        let smaller = StableTable::new(kept.map(|row| (format!("row-{row}"), row, weights[row]))).unwrap();
        prop_assert_eq!(*smaller.pick(seed), winner);
        prop_assert_eq!(table.pick_where(seed, |&row| keeps(row)), Some(&winner));
        prop_assert_eq!(table.pick_where(seed, |_| false), None);
    }
}
