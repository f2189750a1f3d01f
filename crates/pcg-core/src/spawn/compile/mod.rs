//! Checks written tables and turns them into a plan.

mod numbers;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::error::{Faults, join, suggest_table};
use super::limits::{MAX_COUNT, MAX_DEPTH, MAX_WEIGHT};
use super::plan::{Gives, Plan, Pool, Row};
use super::state::{Counter, CounterKind};
use super::{Entry, Formula, Mode, NOTHING, SpawnError, Table, Value, nesting};
use crate::Label;
use crate::expr::{self, AnyName, Condition, Type};
use crate::{Gather, SeldomSort};

/// Each entry is dropped once it is compiled, so a large table is never held twice.
pub(super) fn compile(tables: BTreeMap<String, Table>) -> Result<Plan, SpawnError> {
    let mut compiler = Compiler::default();
    compiler.plan.tables = tables.keys().cloned().zip(0..).gather();
    // A queue, so that each pool's position is known when its table names it.
    let mut queue: VecDeque<Pending> = (tables.into_iter())
        .map(|(id, table)| Pending { path: join(&[], &["table", &id]), table, lineage: Vec::new() })
        .collect();
    while let Some(Pending { path, mut table, mut lineage }) = queue.pop_front() {
        lineage.push(Rc::new(std::mem::take(&mut table.context)));
        let (position, has_pools) = (compiler.plan.pools.len(), !table.pools.is_empty());
        let first_pool = position + 1 + queue.len();
        if lineage.len() <= MAX_DEPTH + 1 {
            queue.extend(std::mem::take(&mut table.pools).into_iter().map(|(id, table)| Pending {
                path: join(&path, &["pools", &id]),
                table,
                lineage: lineage.clone(),
            }));
        }
        compiler.lineage = lineage;
        compiler.add_pool(path, table, has_pools, (first_pool..=position + queue.len()).collect());
    }

    let Compiler { mut plan, mut faults, .. } = compiler;
    plan.work = nesting::measure(&plan, &mut faults);
    plan.index_rows();
    faults.into_result().map(|()| plan)
}

/// The `context` of a table, and of each of its pools down to one.
type Lineage = Vec<Rc<BTreeMap<String, Value<'static>>>>;

struct Pending {
    path: Vec<String>,
    table: Table,
    /// Without its own.
    lineage: Lineage,
}

#[derive(Default)]
struct Compiler {
    plan: Plan,
    faults: Faults,
    items: BTreeMap<String, usize>,
    stats: BTreeMap<String, usize>,
    counters: BTreeMap<Counter, usize>,
    lineage: Lineage,
    /// The key being read.
    path: Vec<String>,
    needs: BTreeMap<usize, Vec<String>>,
    /// The slots read since this was last cleared.
    read: Vec<usize>,
}

/// The position of `key` in `list`, to which it is added if it is new.
fn intern<K: Ord + Clone>(known: &mut BTreeMap<K, usize>, list: &mut Vec<K>, key: K) -> usize {
    *known.entry(key).or_insert_with_key(|key| {
        list.push(key.clone());
        list.len() - 1
    })
}

impl Compiler {
    fn within<T>(&mut self, keys: &[&str], read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.extend(keys.iter().map(|&key| key.to_owned()));
        let value = read(self);
        self.path.truncate(self.path.len() - keys.len());
        value
    }

    fn refuse(&mut self, keys: &[&str], message: impl Into<String>, remedy: impl Into<String>) {
        self.faults.add(&join(&self.path, keys), message, remedy);
    }

    fn add_pool(
        &mut self,
        path: Vec<String>,
        mut table: Table,
        has_pools: bool,
        pools: Vec<usize>,
    ) {
        self.path.clone_from(&path);
        let when = self.condition(table.when.as_deref());
        let chance = table.chance.as_ref().map(|chance| self.factor(&["chance"], chance, 0.0, 1.0));
        let rolls = self.count("rolls", table.rolls.as_ref());

        let first = self.plan.rows.len();
        let mut varies = false;
        for (id, entry) in std::mem::take(&mut table.entries) {
            varies |= self.within(&["entries", &id], |this| this.add_row(&id, &entry, table.mode));
        }
        let default = table.default.as_ref().map(|id| self.default_row(id, first));
        let rows = first..self.plan.rows.len();
        self.check_pool(&table, has_pools, &rows);

        self.plan.pools.push(Pool {
            label: Label::new(&path[path.len() - 1]),
            scans: table.mode != Mode::Pick || self.plan.rows[first..].iter().any(Row::remembers),
            description: table.description.clone(),
            timed: rows.clone().filter(|&row| self.plan.rows[row].pity.is_some()).collect(),
            mode: table.mode,
            needs: std::mem::take(&mut self.needs),
            path,
            when,
            chance,
            rolls,
            rows,
            default,
            pools,
            varies,
        });
    }

    fn check_pool(&mut self, table: &Table, has_pools: bool, rows: &std::ops::Range<usize>) {
        let never = |row: &Row| row.factors.iter().any(|factor| factor.most() == 0.0);
        if rows.is_empty() && !has_pools {
            if !table.is_declared_empty {
                let remedy = "add some under `entries`, such as `coin = 10`; to drop nothing, write `entries = {}`";
                self.refuse(&[], "has no entries", remedy);
            }
        } else if rows.is_empty() && (table.rolls.is_some() || table.mode != Mode::Pick) {
            let key = if table.rolls.is_some() { "rolls" } else { "mode" };
            self.refuse(&[key], "has no entries to apply to", "move it into one of the pools");
        } else if !rows.is_empty()
            && table.default.is_none()
            && table.mode != Mode::Each
            && self.plan.rows[rows.clone()].iter().all(never)
        {
            let remedy = "give an entry a weight above zero, or add `nothing = 1`";
            self.refuse(&["entries"], "has only weights of zero", remedy);
        }
    }

    /// The pool's entries are the rows from `first` on.
    fn default_row(&mut self, id: &str, first: usize) -> usize {
        let Some(at) = (first..self.plan.rows.len()).find(|&at| self.plan.rows[at].id == id) else {
            self.within(&["default"], |this| this.add_row(id, &Entry::new(0.0), Mode::Pick));
            return self.plan.rows.len() - 1;
        };
        if self.plan.rows[at].unique.is_some() {
            self.refuse(&["default"], "names a unique entry", "name one that can always drop");
        }
        at
    }

    /// Returns whether the row's weight can change.
    fn add_row(&mut self, id: &str, entry: &Entry, mode: Mode) -> bool {
        let at = self.plan.rows.len();
        self.check_entry(id, entry, mode);

        self.read.clear();
        let (usual, most) = if mode == Mode::Each { (100.0, 100.0) } else { (1.0, MAX_WEIGHT) };
        let weight = entry.weight.clone().unwrap_or(usual.into());
        let mut factors = vec![self.factor(&["weight"], &weight, 0.0, most)];
        for (at, scale) in entry.scale.iter().enumerate() {
            factors.push(self.factor(&["scale", &at.to_string()], scale, 1.0, MAX_WEIGHT));
        }
        let when = self.condition(entry.when.as_deref());
        self.read.seldom_sort_by(Ord::cmp);
        self.read.dedup();
        self.read.iter().for_each(|&slot| self.plan.variables.slots[slot].rows.push(at));
        let cost = entry.cost.unwrap_or(0.0);
        self.check_bounds(&["cost"], [cost], 0.0, MAX_WEIGHT);
        let varies = !self.read.is_empty() || cost > 0.0;

        let item = entry.item.as_deref().unwrap_or(id);
        let gives = match &entry.table {
            Some(table) => self.table(&["table"], table).map_or(Gives::Nothing, Gives::Table),
            None if item.eq_ignore_ascii_case(NOTHING) => Gives::Nothing,
            None => Gives::Item(intern(&mut self.items, &mut self.plan.items, item.to_owned())),
        };
        let found_as = matches!(gives, Gives::Item(_)).then_some(item);
        let mut row = Row {
            id: id.to_owned(),
            label: Label::new(id),
            pool: self.plan.pools.len(),
            chance: entry.chance.as_ref().map(|chance| self.factor(&["chance"], chance, 0.0, 1.0)),
            count: self.count("count", entry.count.as_ref()),
            unique: entry.unique.then(|| self.counter(CounterKind::Found, found_as)),
            pity: entry.pity.map(|picks| (self.counter(CounterKind::Misses, None), picks)),
            drawn: (mode == Mode::Bag).then(|| self.counter(CounterKind::Drawn, None)),
            name: entry.name.clone(),
            stats: entry.stats.iter().map(|(name, amount)| self.stat(name, amount)).collect(),
            parts: (entry.parts.iter())
                .filter_map(|(slot, id)| Some((slot.clone(), self.table(&["parts", slot], id)?)))
                .collect(),
            factors,
            when,
            gives,
            cost,
        };
        row.stats.shrink_to_fit();
        row.parts.shrink_to_fit();
        self.plan.rows.push(row);
        varies
    }

    /// Refuses keys that contradict each other, or that would be silently ignored.
    fn check_entry(&mut self, id: &str, entry: &Entry, mode: Mode) {
        let item = entry.item.as_deref().unwrap_or(id);
        if [id, item].iter().any(|name| name.trim().is_empty() || name.contains(char::is_control)) {
            self.refuse(&[], "is not a usable name", "use printable text on one line");
        }
        let item_keys = [
            ("item", entry.item.is_some() && entry.table.is_some()),
            ("cost", entry.cost.is_some()),
            ("name", entry.name.is_some()),
            ("stats", !entry.stats.is_empty()),
            ("parts", !entry.parts.is_empty()),
        ];
        if entry.table.is_some() || item.eq_ignore_ascii_case(NOTHING) {
            for (key, _) in item_keys.into_iter().filter(|(_, given)| *given) {
                let message = "is for items, and this entry gives a table or nothing";
                self.refuse(&[key], message, "move it to an entry that gives an item");
            }
        }
        if entry.chance.is_some() && entry.table.is_none() && item.eq_ignore_ascii_case(NOTHING) {
            let message = "has no effect on an entry that gives nothing";
            self.refuse(&["chance"], message, "use `weight` to say how often nothing drops");
        }
        if entry.pity == Some(0) {
            self.refuse(&["pity"], "cannot be 0", "give the pick on which the entry is certain");
        } else if entry.pity.is_some() && matches!(mode, Mode::Bag | Mode::Best) {
            self.refuse(
                &["pity"],
                "does not work in this mode",
                "use `pick`, `distinct` or `each`",
            );
        }
        let is_tokens = |weight: &Formula| matches!(weight, Formula::Fixed(tokens) if tokens.fract() == 0.0 && *tokens <= MAX_COUNT);
        if mode == Mode::Bag && !(entry.weight.iter().all(is_tokens) && entry.scale.is_empty()) {
            let remedy = "give how many are in the bag, up to 1e9, with no curve or `scale`";
            self.refuse(&["weight"], "must be a plain whole number in a bag", remedy);
        }
        let holes = entry.name.iter().flat_map(|name| name.split('{').skip(1));
        for (slot, _) in holes.filter_map(|hole| hole.split_once('}')) {
            if !entry.parts.is_empty() && !entry.parts.contains_key(slot) {
                let message = format!("has `{{{slot}}}`, which is not a slot of `parts`");
                self.refuse(&["name"], message, suggest_table(slot, entry.parts.keys()));
            }
        }
    }

    fn table(&mut self, keys: &[&str], id: &str) -> Option<usize> {
        let table = self.plan.tables.get(id).copied();
        if table.is_none() && !self.faults.is_full() {
            let remedy = suggest_table(id, self.plan.tables.keys());
            self.refuse(keys, format!("names the table `{id}`, which does not exist"), remedy);
        }
        table
    }

    /// A counter that is saved under an item's name, or else under the entry's.
    fn counter(&mut self, kind: CounterKind, item: Option<&str>) -> usize {
        let ids = || self.path.iter().skip(1).step_by(2).cloned().collect::<Vec<_>>().join("/");
        let name = item.map_or_else(ids, str::to_owned);
        intern(&mut self.counters, &mut self.plan.counters, Counter { kind, name })
    }

    fn condition(&mut self, text: Option<&str>) -> Option<Condition> {
        let text = text?;
        let parsed = self.within(&["when"], |this| {
            expr::parse(text, &AnyName, &mut |name, kind| this.slot(name, kind == Type::Text))
        });
        let refuse = |mistake: expr::Mistake| {
            let found: String = text[mistake.span].chars().take(40).collect();
            let place = if found.is_empty() { "the end".to_owned() } else { format!("`{found}`") };
            let message =
                format!("cannot be read: {} at {place}", mistake.message.trim_end_matches(" here"));
            self.refuse(&["when"], message, mistake.remedy);
        };
        Some(Condition::all(
            parsed.map_err(refuse).ok()?.into_iter().map(|clause| clause.condition),
        ))
    }

    fn formula_slot(&mut self, name: &str, is_text: bool) -> usize {
        let slot = self.slot(name, is_text);
        self.plan.variables.slots[slot].is_in_formula = true;
        slot
    }

    fn slot(&mut self, name: &str, is_text: bool) -> usize {
        let context = self.lineage.iter().rev().find(|it| it.contains_key(name)).cloned();
        let written = context.as_ref().map(|context| &context[name]);
        let default = match written {
            Some(value) if is_text => self.word(&value.as_text()),
            Some(value) => value.as_number().unwrap_or_else(|| {
                let message = format!("needs a number for `{name}`, whose default is `{value}`");
                self.refuse(&[], message, "give a number under `context`");
                f64::NAN
            }),
            None => f64::NAN,
        };
        let slot = self.plan.variables.add_slot(name, is_text, default);
        if let Some(value) = written.filter(|_| is_text) {
            self.plan.variables.slots[slot].default_text = value.to_string();
        }
        self.needs.entry(slot).or_insert_with(|| self.path.clone());
        self.read.push(slot);
        slot
    }

    fn word(&mut self, text: &str) -> f64 {
        self.plan.variables.add_word(text)
    }
}
