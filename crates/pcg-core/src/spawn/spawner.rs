//! The spawner: tables, with the context and the state in which they are rolled.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::compile::compile;
use super::context::Slot;
use super::error::{Faults, join, suggest_table};
use super::live::Live;
use super::picker::{Picker, shortcut};
use super::plan::{Lead, Plan};
use super::roll::{InTurn, Keyed, Roll};
use super::{Dropped, DroppedRef, Fault, SpawnError, SpawnState, Table, Value};
use crate::Gather;
use crate::{AliasTable, RandomBits, Seed};

/// Rolls tables. It holds the context, and remembers unique drops, pity timers and bags.
///
/// A clone shares the tables and has its own context and state: make one for each player or thread.
#[derive(Clone)]
pub struct Spawner {
    pub(super) plan: Arc<Plan>,
    pub(super) live: Live,
    pub(super) foreign_state: SpawnState,
    roots: Vec<Root>,
    /// The slots that were last given text where they need a number, and that text.
    misfits: BTreeMap<usize, String>,
}

/// What is known of a table as the start of a roll.
#[derive(Clone, Default)]
struct Root {
    /// Whether the context has all that it needs.
    ready: bool,
    shortcut: Option<AliasTable<Lead>>,
}

/// A table's position, which saves looking up its name. It suits one spawner and its clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableId(pub(super) usize);

/// A table's name, or its [`TableId`].
pub trait TableKey: Copy {
    /// The table that this stands for.
    fn resolve(self, spawner: &Spawner) -> Result<TableId, SpawnError>;
}

impl TableKey for TableId {
    #[inline]
    fn resolve(self, spawner: &Spawner) -> Result<TableId, SpawnError> {
        if self.0 < spawner.roots.len() {
            return Ok(self);
        }
        let path = join(&[], &["table"]);
        Err(SpawnError::at(&path, "has no table with this id", "use an id from this spawner"))
    }
}

impl<S: AsRef<str> + ?Sized> TableKey for &S {
    fn resolve(self, spawner: &Spawner) -> Result<TableId, SpawnError> {
        let (name, tables) = (self.as_ref(), &spawner.plan.tables);
        tables.get(name).copied().map(TableId).ok_or_else(|| {
            SpawnError::at(&[name.to_owned()], "is not a table", suggest_table(name, tables.keys()))
        })
    }
}

impl Spawner {
    /// Checks `(id, table)` pairs, and reports every mistake in them.
    ///
    /// After this, a roll can fail only for an unknown table or a missing context value.
    pub fn new<S: Into<String>>(
        tables: impl IntoIterator<Item = (S, Table)>,
    ) -> Result<Self, SpawnError> {
        Self::of_listed(tables.into_iter().map(|(id, table)| (id.into(), table)).collect())
    }

    fn of_listed(tables: Vec<(String, Table)>) -> Result<Self, SpawnError> {
        let mut by_id = BTreeMap::new();
        for (id, table) in tables {
            if by_id.insert(id.clone(), table).is_some() {
                let path = join(&[], &["table", &id]);
                return Err(SpawnError::at(&path, "is given twice", "rename or merge them"));
            }
        }
        let plan = compile(by_id)?;
        let live = Live::new(&plan);
        Ok(Self {
            roots: vec![Root::default(); plan.tables.len()],
            plan: Arc::new(plan),
            live,
            foreign_state: SpawnState::default(),
            misfits: BTreeMap::new(),
        })
    }

    /// Each table's id and description, in order of id.
    pub fn tables(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let tables = self.plan.tables.keys().zip(&self.plan.pools);
        tables.map(|(id, pool)| (id.as_str(), pool.description.as_deref()))
    }

    /// Every item that any table names, in the order of [`DroppedRef::item_index`].
    pub fn items(&self) -> &[String] {
        &self.plan.items
    }

    /// The names in the context that a roll of `table` may read.
    pub fn context_names(&self, table: impl TableKey) -> Result<BTreeSet<&str>, SpawnError> {
        let pools = self.plan.reach(table.resolve(self)?.0, true).into_iter();
        let slots = pools.flat_map(|pool| self.plan.pools[pool].needs.keys());
        Ok(slots.map(|&slot| self.plan.variables.slots[slot].name.as_str()).gather())
    }

    /// Sets a value in the context, and reweighs only the rows that read it.
    ///
    /// A name that no table reads is ignored. Text where a number is needed fails the next roll.
    pub fn set<'a>(&mut self, name: &str, value: impl Into<Value<'a>>) {
        self.set_where(name, Some(&value.into()), |_| true);
    }

    /// As [`set`](Self::set), but a table that has its own default for the name keeps that.
    ///
    /// With `None` there is known to be no such value, and every comparison with it fails.
    pub fn offer(&mut self, name: &str, value: Option<Value<'_>>) {
        self.set_where(name, value.as_ref(), |slot| slot.default.is_nan());
    }

    /// Every name in the context that any table reads.
    pub fn all_context_names(&self) -> BTreeSet<&str> {
        self.plan.variables.slots.iter().map(|slot| slot.name.as_str()).gather()
    }

    /// Whatever a roll of `table` may add to [`SpawnState::found`].
    pub fn unique_names(&self, table: impl TableKey) -> Result<BTreeSet<&str>, SpawnError> {
        let pools = self.plan.reach(table.resolve(self)?.0, true).into_iter();
        let rows = pools.flat_map(|pool| &self.plan.rows[self.plan.pools[pool].rows.clone()]);
        Ok(rows.filter_map(|row| Some(self.plan.counters[row.unique?].name.as_str())).gather())
    }

    #[inline]
    fn set_where(&mut self, name: &str, value: Option<&Value<'_>>, takes: fn(&Slot) -> bool) {
        let variables = &self.plan.variables;
        for at in variables.slots_named(name).filter(|&at| takes(&variables.slots[at])) {
            let (number, text) = variables.held(at, value);
            if let Some(value) = value.filter(|_| number.is_nan()) {
                self.misfits.insert(at, value.to_string());
            }
            if !number.is_finite() {
                self.roots.iter_mut().for_each(|root| root.ready = false);
            }
            self.live.store(&self.plan, at, number, &text);
        }
    }

    /// Sets a value for each field of a record, such as a planet.
    ///
    /// Nested fields are named like `star.class`, and a list stands for its length. Fields that
    /// the record lacks keep their values: call [`clear_context`](Self::clear_context) first.
    #[cfg(feature = "tables")]
    pub fn set_fields(&mut self, record: &impl serde::Serialize) -> Result<(), SpawnError> {
        use serde_json::Value as Json;

        let record = serde_json::to_value(record).map_err(|error| {
            let message = format!("cannot be read from the record: {error}");
            SpawnError::at(&join(&[], &["context"]), message, "give a struct, or a map by name")
        })?;
        let plan = Arc::clone(&self.plan);
        for name in plan.variables.slots.iter().map(|slot| &slot.name) {
            let nested = || name.split('.').try_fold(&record, |outer, key| outer.get(key));
            match record.get(name).or_else(nested) {
                Some(Json::Bool(flag)) => self.set(name, *flag),
                Some(Json::Number(number)) => self.set(name, number.as_f64().unwrap_or(f64::NAN)),
                Some(Json::String(text)) => self.set(name, text.as_str()),
                Some(Json::Array(list)) => self.set(name, list.len() as f64),
                Some(Json::Object(_)) => self.set(name, true),
                Some(Json::Null) | None => {}
            }
        }
        Ok(())
    }

    /// Forgets every value that was set, which leaves the tables' own defaults.
    pub fn clear_context(&mut self) {
        self.misfits.clear();
        self.roots.iter_mut().for_each(|root| root.ready = false);
        for (at, slot) in self.plan.variables.slots.iter().enumerate() {
            self.live.store(&self.plan, at, slot.default, &slot.default_text);
        }
    }

    /// Checks that the context has what `table` needs, and makes every allocation for rolling it.
    ///
    /// The first roll does this itself. Call it to fail early, or to get the table's id.
    #[inline]
    pub fn prepare(&mut self, table: impl TableKey) -> Result<TableId, SpawnError> {
        let table = table.resolve(self)?;
        if !self.roots[table.0].ready {
            self.make_ready(table.0)?;
        }
        Ok(table)
    }

    /// Rolls a table once. For a `rand` generator, pass `&mut FromRand(&mut rng)`.
    pub fn roll(
        &mut self,
        table: impl TableKey,
        source: &mut (impl RandomBits + ?Sized),
    ) -> Result<Vec<Dropped>, SpawnError> {
        let mut drops = Vec::new();
        self.roll_with(table, source, |drop| drops.push(drop.into()))?;
        Ok(drops)
    }

    /// As [`roll`](Self::roll), but hands each drop to `sink` and does not allocate.
    #[inline]
    pub fn roll_with(
        &mut self,
        table: impl TableKey,
        source: &mut (impl RandomBits + ?Sized),
        mut sink: impl FnMut(DroppedRef<'_>),
    ) -> Result<(), SpawnError> {
        let TableId(table) = self.prepare(table)?;
        let (plan, live, no_key) = (&*self.plan, &mut self.live, Seed::default());
        let Some(shortcut) = &self.roots[table].shortcut else {
            Roll::new(plan, live, InTurn(source), sink).pool(table, no_key);
            return Ok(());
        };
        let mut lead = *shortcut.pick(source);
        loop {
            match lead {
                Lead::Stack { row, item, count } => {
                    let (row, item) = (row as usize, item as usize);
                    sink(DroppedRef { plan, assembly: None, row, item, count });
                }
                Lead::Pool(pool) => {
                    let pool = pool as usize;
                    if let Some(row) = live.pickers[pool].pick(&plan.pools[pool], source) {
                        lead = plan.leads[row];
                        continue;
                    }
                }
                Lead::Row(row) => {
                    Roll::new(plan, live, InTurn(source), sink).offer(row as usize, no_key)
                }
            }
            return Ok(());
        }
    }

    /// Rolls a table for whatever `seed` stands for, such as one chest or one planet.
    ///
    /// The odds are those of [`roll`](Self::roll), and the result survives patches: a new entry
    /// changes only the picks that it wins, and a new pool only adds drops. Different tables give
    /// unrelated results for one seed. Each pick takes time in proportion to its pool's rows.
    pub fn roll_stable(
        &mut self,
        table: impl TableKey,
        seed: Seed,
    ) -> Result<Vec<Dropped>, SpawnError> {
        let mut drops = Vec::new();
        self.roll_stable_with(table, seed, |drop| drops.push(drop.into()))?;
        Ok(drops)
    }

    /// As [`roll_stable`](Self::roll_stable), but hands each drop to `sink` and does not allocate.
    pub fn roll_stable_with(
        &mut self,
        table: impl TableKey,
        seed: Seed,
        sink: impl FnMut(DroppedRef<'_>),
    ) -> Result<(), SpawnError> {
        let TableId(table) = self.prepare(table)?;
        Roll::new(&self.plan, &mut self.live, Keyed, sink).table(table, seed);
        Ok(())
    }

    #[cold]
    fn make_ready(&mut self, table: usize) -> Result<(), SpawnError> {
        let pools = self.plan.reach(table, true);
        self.check_context(&pools)?;
        let (plan, live) = (&*self.plan, &mut self.live);
        for &at in &pools {
            let pool = &plan.pools[at];
            if matches!(live.pickers[at], Picker::None) {
                live.pickers[at] = Picker::new(pool, &live.offered);
            }
            for row in plan.rows[pool.rows.clone()].iter().filter(|row| row.is_assembled()) {
                let most_parts: f64 = row.nested().map(|table| plan.work[table].picks).sum();
                live.assembly.parts.clear();
                live.assembly.parts.reserve(most_parts.min(plan.work[table].picks) as usize);
            }
        }
        live.assembly.stats.clear();
        live.assembly.stats.reserve(plan.stats.len());
        let root = &mut self.roots[table];
        root.shortcut = root.shortcut.take().or_else(|| shortcut(plan, table, &live.weights));
        root.ready = true;
        Ok(())
    }

    fn check_context(&self, pools: &[usize]) -> Result<(), SpawnError> {
        let mut faults = Faults::default();
        let mut reported = BTreeSet::new();
        for (&slot, path) in pools.iter().rev().flat_map(|&pool| &self.plan.pools[pool].needs) {
            let needed @ Slot { name, .. } = &self.plan.variables.slots[slot];
            if needed.accepts(self.live.values[slot]) || !reported.insert(name) {
                continue;
            }
            if let Some(given) = self.misfits.get(&slot) {
                let message = format!("needs a number for `{name}`, which is `{given}`");
                faults.add(path, message, format!("set `{name}` to a finite number, such as 2.5"));
            } else {
                let remedy =
                    format!("set `{name}`, or give a default in [table.{}.context]", path[1]);
                let fault =
                    Fault::new(path, format!("needs `{name}`, which the context lacks"), remedy);
                faults.push(Fault { missing: Some(name.clone()), ..fault });
            }
        }
        faults.into_result()
    }
}

/// Nothing but the names: the rest is large and tells a reader little.
impl fmt::Debug for Spawner {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Spawner")
            .field("tables", &self.plan.tables.keys())
            .finish_non_exhaustive()
    }
}
