//! Spawn and loot tables: nested, conditional, repeatable, and with exact odds.
//!
//! Describe [`Table`]s in code or read them from files, and give them to a [`Spawner`], which also
//! holds the context (level, luck, biome) and the state of unique drops, pity timers and bags.
//!
//! ```
//! use pcg_core::spawn::{Entry, Formula, Spawner, Table};
//! use pcg_core::{Curve, Seed};
//!
//! let by_level = Formula::curve("level", Curve::new(vec![[1.0, 0.0], [11.0, 10.0]])?);
//! let enemies = Table::new()
//!     .entry("rat", 70.0)
//!     .entry("wolf", Entry::new(25.0).count(2..=4))
//!     .entry("dragon", Entry::new(by_level));
//!
//! let mut spawner = Spawner::new([("enemies", enemies)])?;
//! spawner.set("level", 6);
//! for drop in spawner.roll("enemies", &mut Seed::new(42).stream())? {
//!     println!("{} x{}", drop.item, drop.count);
//! }
//! assert_eq!(spawner.odds("enemies")?.item("dragon").unwrap().chance, 0.05);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the `tables` feature, `pcg-data` reads them from TOML and CSV, and gives each mistake its
//! file and line:
//!
//! ```
//! # #[cfg(feature = "tables")] {
//! use pcg_core::spawn::Spawner;
//! use pcg_data::{Pack, Preset, Tables};
//!
//! let pack = Pack::from_text("loot.toml", "[table.loot.entries]\ngem = { table = 'gemz' }");
//! let tables = Tables::load(Preset::default(), &[pack]).unwrap();
//! let problems = tables.build("table", Spawner::new).unwrap_err();
//! assert!(problems.to_string().starts_with("loot.toml:2"));
//! # }
//! ```

mod amount;
mod budget;
mod compile;
mod context;
mod counts;
mod director;
mod dropped;
mod error;
mod formula;
mod fresh;
pub mod limits;
mod live;
mod nesting;
mod odds;
mod picker;
mod plan;
mod roll;
mod spawner;
mod state;
mod table;
mod waits;
#[cfg(feature = "tables")]
mod written;

pub use amount::Amount;
pub use context::Value;
pub use director::{Director, DirectorState, Pacing};
pub use dropped::{Dropped, DroppedRef, Part};
pub use error::{Fault, SpawnError};
pub use formula::Formula;
pub use fresh::FreshRolls;
pub use odds::{ItemOdds, Odds, Simulation, Source, Step};
pub use spawner::{Spawner, TableId, TableKey};
pub use state::SpawnState;
pub use table::{Entry, Mode, NOTHING, Table};
pub use waits::{ItemWaits, Wait, Waits};
