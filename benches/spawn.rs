//! Spawn tables against nested tables of `rand`, which are built for the level beforehand.

use std::hint::black_box;

use pcg_benches::Contest;
use pcg_core::spawn::{Entry, Formula, Spawner, Table};
use pcg_core::{Curve, Draw, FromRand, Seed, Stream};
use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand_pcg::Pcg64Mcg;

const ROLLS: usize = 4096;
const LEVEL: f64 = 10.0;

/// A row's weight, the curve that replaces it, and the rows beneath or else its item.
struct Row {
    weight: f64,
    by_level: Option<Curve>,
    rows: Vec<Row>,
    item: usize,
}

/// A tree with these numbers of rows at each level, in which every `curve_every`th item has a curve.
fn tree(shape: &[usize], curve_every: usize, items: &mut usize, stream: &mut Stream) -> Vec<Row> {
    let Some((&width, below)) = shape.split_first() else { return Vec::new() };
    let row = |_| {
        let weight = stream.uniform(1.0, 100.0);
        let rows = tree(below, curve_every, items, stream);
        *items += usize::from(rows.is_empty());
        let by_level = (rows.is_empty() && items.is_multiple_of(curve_every))
            .then(|| Curve::new(vec![[0.0, 0.0], [20.0, weight]]).unwrap());
        Row { weight, by_level, rows, item: *items }
    };
    (0..width).map(row).collect()
}

fn add_tables(id: String, rows: &[Row], tables: &mut Vec<(String, Table)>) {
    let mut table = Table::new();
    for (at, row) in rows.iter().enumerate() {
        let weight = row.by_level.clone().map_or(row.weight.into(), |c| Formula::curve("level", c));
        let (id, mut entry) = (format!("{id}-{at}"), Entry::new(weight));
        if !row.rows.is_empty() {
            add_tables(id.clone(), &row.rows, tables);
            entry = entry.table(&id);
        }
        table = table.entry(id, entry);
    }
    tables.push((id, table));
}

fn both(shape: &[usize], curve_every: usize) -> (Spawner, Vec<Row>) {
    let rows = tree(shape, curve_every, &mut 0, &mut Seed::new(1).stream());
    let mut tables = Vec::new();
    add_tables("top".to_owned(), &rows, &mut tables);
    let mut spawner = Spawner::new(tables).unwrap();
    spawner.set("level", LEVEL);
    spawner.prepare("top").unwrap();
    (spawner, black_box(rows))
}

enum Nested {
    Item(usize),
    Table(WeightedIndex<f64>, Vec<Nested>),
}

impl Nested {
    fn new(rows: &[Row]) -> Self {
        let weight = |row: &Row| row.by_level.as_ref().map_or(row.weight, |curve| curve.at(LEVEL));
        let beneath = |row: &Row| {
            if row.rows.is_empty() { Self::Item(row.item) } else { Self::new(&row.rows) }
        };
        Self::Table(
            WeightedIndex::new(rows.iter().map(weight)).unwrap(),
            rows.iter().map(beneath).collect(),
        )
    }

    fn roll(&self, rng: &mut Pcg64Mcg) -> usize {
        let mut at = self;
        loop {
            match at {
                Self::Item(item) => return *item,
                Self::Table(index, rows) => at = &rows[index.sample(rng)],
            }
        }
    }
}

/// A batch of rolls. Each run continues the stream, so no branch pattern repeats.
fn batch(mut roll: impl FnMut(&mut Pcg64Mcg) -> usize) -> impl FnMut() -> usize {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    move || (0..ROLLS).map(|_| roll(&mut rng)).sum()
}

fn rolls(name: &str, curve_every: usize) {
    let (mut spawner, rows) = both(&[10, 10, 10], curve_every);
    let (top, nested) = (spawner.prepare("top").unwrap(), Nested::new(&rows));
    let ours = batch(|rng| {
        let mut item = 0;
        spawner.roll_with(top, &mut FromRand(rng), |drop| item = drop.item_index()).unwrap();
        item
    });
    Contest::new(format!("spawn/{name}"))
        .enter("pcg", ours)
        .enter("nested WeightedIndex", batch(|rng| nested.roll(rng)))
        .run();
}

/// Ten rows read the level, however many rows there are.
fn context_changes() {
    let mut contest = Contest::new("spawn/context");
    for shape in [[10, 10, 10], [100, 100, 10]] {
        let items: usize = shape.iter().product();
        let (mut spawner, _) = both(&shape, items / 10);
        let change = batch(move |rng| {
            spawner.set("level", FromRand(rng).uniform(1.0, 20.0));
            0
        });
        contest.enter(&format!("10 of {items} rows"), change);
    }
    contest.run();
}

fn main() {
    rolls("fixed", usize::MAX);
    rolls("curves", 10);
    context_changes();
}
