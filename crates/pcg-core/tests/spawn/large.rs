//! Large tables: the quick ways give what the plain ones do, and little is held at once.

use std::collections::BTreeSet;

use pcg_core::spawn::{Entry, Formula, Mode, SpawnState, Spawner, Table};
use pcg_core::{Curve, Draw, Seed, Stream};

use crate::{ids, spawner, stream};

fn id(row: usize) -> String {
    format!("i{row:04}")
}

fn table_of(entries: impl IntoIterator<Item = (usize, Entry)>) -> Table {
    entries.into_iter().fold(Table::new(), |table, (row, entry)| table.entry(id(row), entry))
}

fn plain_pick(weights: &[f64], stream: &mut Stream) -> Option<usize> {
    let mut point = stream.unit() * weights.iter().sum::<f64>();
    let is_reached = |weight: &f64| {
        point -= weight;
        point < 0.0
    };
    weights.iter().position(is_reached)
}

#[test]
fn long_pools_pick_as_a_plain_scan_does_while_the_context_and_state_change() {
    let mut random = Seed::new(5).stream();
    for mode in [Mode::Distinct, Mode::Bag, Mode::Pick].repeat(6) {
        let (count, picks) = (random.int(17..=90) as usize, random.int(1..=60));
        let weight = |random: &mut Stream| match mode {
            Mode::Bag => random.int(1..=3) as f64,
            _ => random.uniform(0.01, 9.0),
        };
        let weights: Vec<f64> = (0..count).map(|_| weight(&mut random)).collect();
        let (is_unique, level_of) = (|row: usize| row.is_multiple_of(5), |row: usize| row % 4);
        let entry = |row: usize| {
            let entry = Entry::new(weights[row]).when(format!("level >= {}", level_of(row)));
            (row, if is_unique(row) { entry.unique() } else { entry })
        };
        let table = table_of((0..count).map(entry)).mode(mode).rolls(picks as i32);
        let mut spawner = Spawner::new([("t", table)]).unwrap();

        let (mut quick, mut plain) = (stream(), stream());
        let (mut found, mut drawn) = (vec![false; count], vec![0.0; count]);
        for _ in 0..60 {
            let level = random.below(4) as usize;
            spawner.set("level", level as u32);
            if random.chance(0.2) {
                spawner.restore(SpawnState::default());
                (found, drawn) = (vec![false; count], vec![0.0; count]);
            }
            let mut taken = Vec::new();
            for _ in 0..picks {
                let left = |drawn: &[f64]| -> Vec<f64> {
                    let is_taken = |row| mode == Mode::Distinct && taken.contains(&row);
                    let is_in = |row| level_of(row) <= level && !found[row] && !is_taken(row);
                    let left = |row| if is_in(row) { weights[row] - drawn[row] } else { 0.0 };
                    (0..count).map(left).collect()
                };
                if left(&drawn).iter().all(|&weight| weight == 0.0) {
                    (0..count)
                        .filter(|&row| level_of(row) <= level)
                        .for_each(|row| drawn[row] = 0.0);
                }
                let Some(row) = plain_pick(&left(&drawn), &mut plain) else { break };
                found[row] = is_unique(row);
                drawn[row] += f64::from(mode == Mode::Bag);
                taken.push(row);
            }
            let expected: Vec<String> = taken.into_iter().map(id).collect();
            assert_eq!(ids(spawner.roll("t", &mut quick).unwrap()), expected, "{mode:?}");
        }
    }
}

#[test]
fn many_stable_picks_without_repeats_are_the_winners_of_one_race_after_another() {
    for seed in (0..8).map(Seed::new) {
        let mut random = seed.stream();
        // Unique rows that share an item drop out together, in the middle of the roll.
        let entry = |row: usize| {
            let entry = Entry::new(random.uniform(0.1, 9.0));
            (row, if row < 9 { entry.item("relic").unique() } else { entry })
        };
        let mut left: Vec<(usize, Entry)> = (0..50).map(entry).collect();
        let roll = |rows: &[(usize, Entry)], picks: i32| {
            let table = table_of(rows.to_vec()).mode(Mode::Distinct).rolls(picks);
            ids(Spawner::new([("t", table)]).unwrap().roll_stable("t", seed).unwrap())
        };
        let (all, mut expected) = (roll(&left, 50), Vec::new());
        while !left.is_empty() {
            let winner = roll(&left, 1).remove(0);
            left.retain(|(row, entry)| entry.item.clone().unwrap_or(id(*row)) != winner);
            expected.push(winner);
        }
        assert_eq!(all, expected);
    }
}

#[test]
fn spending_buys_what_rolls_of_the_affordable_rows_give() {
    let mut random = Seed::new(9).stream();
    let costs: Vec<f64> = (0..200).map(|_| random.int(2..=60) as f64 / 2.0).collect();
    let spawner = |limit: fn(Entry, f64) -> Entry| {
        let entry = |row: usize| (row, limit(Entry::new(1.0 + row as f64), costs[row]));
        Spawner::new([("t", table_of((0..costs.len()).map(entry)))]).unwrap()
    };
    let mut priced = spawner(|entry, cost| entry.cost(cost));
    let mut limited = spawner(|entry, cost| entry.when(format!("left >= {cost}")));
    let cheapest = costs.iter().copied().fold(f64::INFINITY, f64::min);
    let (mut quick, mut plain) = (stream(), stream());
    for budget in (0..300).map(|_| random.int(0..=160) as f64 / 2.0) {
        let (mut bought, mut expected, mut left) = (Vec::new(), Vec::new(), budget);
        let kept = priced.spend("t", budget, &mut quick, |it| bought.push(it.item_index()));
        while left >= cheapest {
            limited.set("left", left);
            limited.roll_with("t", &mut plain, |it| expected.push(it.item_index())).unwrap();
            left -= costs[expected[expected.len() - 1]];
        }
        assert_eq!((bought, kept.unwrap()), (expected, left));
    }
}

#[test]
fn fresh_rolls_are_those_of_a_new_spawner() {
    let new = spawner(
        "[table.t]
         rolls = 3
         context.luck = 2
         entries = { a.unique = true, b = { weight = 0.1, pity = 4 }, c.when = 'luck > 1', d.table = 'bag' }
         [table.bag]
         mode = 'bag'
         entries = { e = 2, f.when = 'biome == \"bog\"', g = { when = 'depth > 1', unique = true } }",
    );
    let (mut rolls, mut random) = (new.fresh_rolls("t").unwrap(), stream());
    let mut refused = 0;
    for seed in (0..2000).map(Seed::new) {
        let (mut plain, mut state) = (new.clone(), SpawnState::default());
        let luck = random.chance(0.7).then(|| random.uniform(0.0, 2.0));
        let biome = *random.choose(&[Some("bog"), Some("bog"), Some("fen"), None]).unwrap();
        let depth = random.chance(0.7).then(|| random.uniform(0.0, 2.0));
        luck.into_iter().for_each(|luck| plain.set("luck", luck));
        biome.into_iter().for_each(|biome| plain.set("biome", biome));
        plain.offer("depth", depth.map(Into::into));
        rolls.set("luck", luck.map(Into::into));
        rolls.set("biome", biome.map(Into::into));
        rolls.offer("depth", depth.map(Into::into));
        state.found.extend(random.chance(0.5).then(|| "a".to_owned()));
        plain.restore(state.clone());

        let mut drops = Vec::new();
        let is_rolled = rolls.roll_with(seed, &state.found, |drop| drops.push(drop.into()));
        assert_eq!(is_rolled.then_some(drops), plain.roll_stable("t", seed).ok());
        assert_eq!(BTreeSet::from_iter(rolls.found().map(str::to_owned)), plain.state().found);
        refused += u32::from(!is_rolled);
    }
    assert!((300..700).contains(&refused));
}

/// Each monster drops from one shared table, and each of `pools` names every monster.
fn zoo(size: usize, pools: &[&str]) -> Spawner {
    let monsters = table_of((0..size).map(|row| (row, Entry::new(1.0).table(id(row)))));
    let zoo = pools.iter().fold(Table::new(), |zoo, &pool| zoo.pool(pool, monsters.clone()));
    let loot = table_of((0..size).map(|row| (row, Entry::new(1.0))));
    let monster = |row: usize| {
        let drop = Entry::new(1.0).table("loot").chance((1 + row) as f64 / size as f64);
        (id(row), Table::new().entry("drop", drop))
    };
    Spawner::new((0..size).map(monster).chain([("zoo".into(), zoo), ("loot".into(), loot)]))
        .unwrap()
}

#[test]
fn the_odds_of_tables_that_share_one_take_memory_in_step_with_the_pack() {
    for pools in [&["day"][..], &["day", "night"]] {
        let [small, large] = [150, 1500].map(|size| {
            let (mut spawner, mut odds) = (zoo(size, pools), None);
            let held = allocation_counter::measure(|| odds = spawner.odds("zoo").ok()).bytes_max;
            let mean = (size + 1) as f64 / (2 * size * size) as f64 * pools.len() as f64;
            let items = odds.unwrap().items;
            assert_eq!(items.len(), size);
            assert!(items.iter().all(|item| (item.mean_count / mean - 1.0).abs() < 1e-9));
            held
        });
        assert!(large < 12 * small, "{small} bytes, then {large}");
    }
}

#[test]
fn compiling_takes_little_more_memory_than_the_written_table() {
    let by_level = Formula::curve("level", Curve::new(vec![[0.0, 1.0], [9.0, 2.0]]).unwrap());
    let entry = Entry::new(by_level).stat("damage", 1..=5).part("hilt", "gems");
    let mut tables = Vec::new();
    let written = allocation_counter::measure(|| {
        tables.push(("arms", table_of((0..4000).map(|row| (row, entry.clone())))));
        tables.push(("gems", Table::new().entry("ruby", 1.0)));
    });
    let compiled = allocation_counter::measure(|| drop(Spawner::new(tables).unwrap()));
    assert!(compiled.bytes_max < written.bytes_max / 20, "{written:?} {compiled:?}");
}
