//! Drawing one value: from choices, a range, a chance or a spawn table.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use pcg_core::spawn::FreshRolls;
use pcg_core::{Draw, Gather, Interval, Seed, StableTable};

use super::{MayTake, Sort};
use crate::expr::Field;
use crate::records::{Subject, Value};

/// Where a value comes from.
#[derive(Debug)]
pub(super) enum Draws {
    /// With every choice, whatever its weight.
    Choices(StableTable<String>, Vec<String>),
    Table(Box<TableDraws>),
    Range(Interval),
    Whole(i64, i64),
    Chance(f64),
}

#[derive(Debug)]
pub(super) struct TableDraws {
    pub rolls: FreshRolls,
    /// Copies of `rolls` that no draw is using. Making one for each draw would cost more than its roll.
    pub spare: Mutex<Vec<FreshRolls>>,
    pub unique_names: BTreeSet<String>,
    pub context: Vec<(String, Field)>,
}

impl Draws {
    pub fn sort(&self) -> Sort {
        match self {
            Self::Choices(..) | Self::Table(_) => Sort::Text,
            Self::Range(_) | Self::Whole(..) => Sort::Number,
            Self::Chance(_) => Sort::Flag,
        }
    }

    pub fn texts(&self) -> Vec<String> {
        match self {
            Self::Choices(_, texts) => texts.clone(),
            Self::Table(table) => table.rolls.items().to_vec(),
            _ => Vec::new(),
        }
    }

    pub fn unique_names(&self) -> BTreeSet<&str> {
        let Self::Table(table) = self else { return BTreeSet::new() };
        table.unique_names.iter().map(String::as_str).gather()
    }

    pub fn draw(
        &self,
        seed: Seed,
        of: &Subject<'_>,
        may_take: Option<MayTake<'_>>,
    ) -> Option<Drawn> {
        let value = match self {
            Self::Choices(choices, _) => choices.pick(seed).as_str().into(),
            Self::Range(range) => range.at(seed.stream().unit()).into(),
            Self::Whole(min, max) => seed.stream().int(*min..=*max).into(),
            Self::Chance(chance) => seed.stream().chance(*chance).into(),
            Self::Table(table) => return table.draw(seed, of, may_take),
        };
        Some((Some(value), BTreeSet::new()))
    }
}

/// A value, and the unique drops that its roll took.
pub(in crate::generate) type Drawn = (Option<Value>, BTreeSet<String>);

impl TableDraws {
    fn draw(&self, seed: Seed, of: &Subject<'_>, may_take: Option<MayTake<'_>>) -> Option<Drawn> {
        // The lock is not held during the roll, since `may_take` can draw from this table too.
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = spare().pop();
        let mut rolls = taken.unwrap_or_else(|| self.rolls.clone());
        for (name, field) in &self.context {
            match field.context_value(of) {
                value if field.yields_to_defaults => rolls.offer(name, value),
                value => rolls.set(name, value),
            }
        }
        let drawn = roll(&mut rolls, seed, may_take);
        spare().push(rolls);
        drawn
    }
}

/// Rolls again, with them marked as found, for as long as it takes unique drops that it may not.
fn roll(rolls: &mut FreshRolls, seed: Seed, may_take: Option<MayTake>) -> Option<Drawn> {
    let mut found = BTreeSet::new();
    loop {
        let mut first = None;
        let is_rolled =
            rolls.roll_with(seed, &found, |drop| first = first.or(Some(drop.item_index())));
        let value = is_rolled.then_some(first)?.map(|item| rolls.items()[item].as_str().into());
        let Some(may_take) = may_take else { return Some((value, BTreeSet::new())) };
        let taken: BTreeSet<String> =
            rolls.found().filter(|&name| !found.contains(name)).map(str::to_owned).gather();
        let refused: Vec<String> = taken.iter().filter(|name| !may_take(name)).cloned().collect();
        if refused.is_empty() {
            return Some((value, taken));
        }
        found.extend(refused);
    }
}
