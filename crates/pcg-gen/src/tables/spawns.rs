//! The spawn tables.

use pcg_core::spawn::{Spawner, Table};
use pcg_data::{Problems, Tables};

use super::read_rows;

/// Compiles the spawn tables, such as [`World::tables`](crate::World::tables) has.
pub fn spawner(tables: &Tables) -> Result<Spawner, Problems> {
    let mut problems = Problems::new();
    let rows = read_rows::<Table>(tables, "table", &mut problems);
    Spawner::new(problems.into_result(rows)?).map_err(|error| tables.place(error))
}
