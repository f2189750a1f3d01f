//! Spawn tables, loaded from packs as a game would load them.

mod director;
mod large;
mod loot;
mod mistakes;
mod odds;
mod rolling;
mod state;
mod waits;

use pcg_core::spawn::{Dropped, Spawner};
use pcg_core::{Seed, Stream};
use pcg_data::{Pack, Problems, Tables};

fn tables(text: &str) -> Tables {
    let (mut tables, mut problems) = (Tables::new(), Problems::new());
    tables.layer(&Pack::from_text("pack.toml", text), &mut problems);
    problems.into_result(tables).unwrap()
}

fn spawner(text: &str) -> Spawner {
    tables(text).build("table", Spawner::new).unwrap_or_else(|problems| panic!("{problems}"))
}

fn stream() -> Stream {
    Seed::new(1).stream()
}

fn ids(drops: Vec<Dropped>) -> Vec<String> {
    drops.into_iter().map(|drop| drop.item).collect()
}

/// The items of `rolls` rolls of the table `t`, one after another.
fn items(spawner: &mut Spawner, stream: &mut Stream, rolls: usize) -> Vec<String> {
    (0..rolls).flat_map(|_| ids(spawner.roll("t", stream).unwrap())).collect()
}
