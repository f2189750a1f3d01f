//! Weighted selection against `rand` and `rand_distr`, with the same weights and generator.

use std::hint::black_box;

use pcg_benches::Contest;
use pcg_core::{AliasTable, Draw, DynamicTable, FromRand, Seed, StableTable};
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, SeedableRng};
use rand_distr::weighted::{WeightedAliasIndex, WeightedTreeIndex};
use rand_pcg::Pcg64Mcg;

const ROW_COUNTS: [usize; 3] = [8, 100, 10_000];
const DRAWS: usize = 4096;

fn weights(rows: usize) -> Vec<f64> {
    let mut stream = Seed::new(1).stream();
    (0..rows).map(|_| stream.uniform(1.0, 100.0)).collect()
}

/// A batch of steps. Each run continues the stream, so no branch pattern repeats.
fn batch(mut step: impl FnMut(usize, &mut Pcg64Mcg) -> usize) -> impl FnMut() -> usize {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    move || {
        let mut local = rng.clone();
        let sum = (0..DRAWS).map(|at| step(at, &mut local)).sum();
        rng = local;
        sum
    }
}

/// As `batch`, for work that fills an array.
fn array(fill: impl Fn(&mut Pcg64Mcg, &mut [usize])) -> impl FnMut() {
    let (mut rng, mut rows) = (Pcg64Mcg::seed_from_u64(2), vec![0; DRAWS]);
    move || {
        let mut local = rng.clone();
        fill(&mut local, black_box(&mut rows));
        rng = local;
    }
}

fn fill_from(table: &impl Distribution<usize>, rng: &mut Pcg64Mcg, rows: &mut [usize]) {
    rows.iter_mut().zip(table.sample_iter(rng)).for_each(|(place, row)| *place = row);
}

fn draws(rows: usize) {
    let weights = black_box(weights(rows));
    let ours = AliasTable::new(weights.iter().map(|&weight| ((), weight))).unwrap();
    let named = weights.iter().enumerate().map(|(row, &weight)| (row.to_string(), (), weight));
    let stable = StableTable::new(named).unwrap();
    let index = WeightedIndex::new(&weights).unwrap();
    let alias = WeightedAliasIndex::new(weights).unwrap();
    let mut singly = Contest::new(format!("draw/{rows}"));
    if rows == 100 {
        singly.enter("stable", batch(|_, rng| stable.pick_index(Seed::new(rng.next_u64()))));
    }
    singly
        .enter("pcg", batch(|_, rng| ours.pick_index(&mut FromRand(rng))))
        .enter("WeightedIndex", batch(|_, rng| index.sample(rng)))
        .enter("WeightedAliasIndex", batch(|_, rng| alias.sample(rng)))
        .run();
    Contest::new(format!("fill/{rows}"))
        .enter("pcg", array(|rng, rows| ours.fill_indices(&mut FromRand(rng), rows)))
        .enter("WeightedIndex", array(|rng, rows| fill_from(&index, rng, rows)))
        .enter("WeightedAliasIndex", array(|rng, rows| fill_from(&alias, rng, rows)))
        .run();
}

fn changes(rows: usize) {
    let weights = black_box(weights(rows));
    let mut stream = Seed::new(3).stream();
    let changes: Vec<(usize, f64)> = (0..DRAWS)
        .map(|_| (stream.below(rows as u64) as usize, stream.uniform(1.0, 100.0)))
        .collect();
    let mut table = DynamicTable::new(weights.iter().map(|&weight| ((), weight))).unwrap();
    let mut tree = WeightedTreeIndex::new(&weights).unwrap();
    let ours = batch(|at, rng| {
        table.set_weight(changes[at].0, changes[at].1).unwrap();
        table.pick_index(&mut FromRand(rng)).unwrap()
    });
    let theirs = batch(|at, rng| {
        tree.update(changes[at].0, changes[at].1).unwrap();
        tree.sample(rng)
    });
    Contest::new(format!("change/{rows}"))
        .enter("pcg", ours)
        .enter("WeightedTreeIndex", theirs)
        .run();
}

fn main() {
    for rows in ROW_COUNTS {
        draws(rows);
        changes(rows);
    }
}
