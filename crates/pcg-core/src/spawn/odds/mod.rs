//! Each item's chance and mean count: computed where there is a closed form, simulated elsewhere.

mod distinct;
mod exact;
mod simulate;
mod sources;
mod yields;

pub(super) use self::exact::chances;
pub(super) use self::simulate::MOST_ROW_VISITS;
use self::yields::Yield;
pub(super) use self::yields::chance_of_any;
use super::plan::Row;
use super::{Fault, SpawnError, Spawner, TableId, TableKey};

/// The odds of one roll of a table, in one context.
///
/// They are those of a player who has found no unique drop yet. Pity timers and bags count at
/// their rate over a long run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// Every item that the table can name, the likeliest first. Parts are not items.
    pub items: Vec<ItemOdds>,
    /// The chance that a roll gives nothing at all.
    pub empty_chance: f64,
    /// The standard error of that chance, if it is simulated.
    pub empty_chance_error: Option<f64>,
    /// Whether unique drops, pity timers or bags make a particular roll's odds differ from these.
    pub depends_on_state: bool,
    /// What was simulated, if anything was.
    pub simulation: Option<Simulation>,
}

/// One item's odds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ItemOdds {
    /// The item's id.
    pub item: String,
    /// The chance of at least one in a roll.
    pub chance: f64,
    /// The mean number in a roll.
    pub mean_count: f64,
    /// The standard error of `chance`, if it is simulated.
    pub chance_error: Option<f64>,
    /// The standard error of `mean_count`, if it is simulated.
    pub mean_count_error: Option<f64>,
    /// The ways in which it drops, the richest first. At most 20 are listed.
    pub sources: Vec<Source>,
}

/// One path from the table to an item.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The entries passed, from the outermost.
    pub steps: Vec<Step>,
    /// What this path adds to the item's mean count: the product of its steps' numbers.
    pub mean_count: f64,
}

/// One entry on a path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The entry's key, such as `["table", "chest", "entries", "gem"]`.
    pub path: Vec<String>,
    /// The mean number of times that one roll of its table picks it and it passes its own `chance`.
    pub mean_picks: f64,
    /// The mean of its `count`.
    pub mean_count: f64,
}

/// Why some odds are simulated, and how well.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Simulation {
    /// How many rolls were made.
    pub rolls: u64,
    /// The pools that have no closed form, and why.
    pub reasons: Vec<Fault>,
}

impl Odds {
    /// One item's odds, if the table can name it.
    pub fn item(&self, item: &str) -> Option<&ItemOdds> {
        self.items.iter().find(|odds| odds.item == item)
    }
}

impl Spawner {
    /// The odds of a table in the present context. The state is neither read nor changed.
    ///
    /// Items with no closed form are simulated, with up to a million rolls.
    pub fn odds(&mut self, table: impl TableKey) -> Result<Odds, SpawnError> {
        self.odds_within(table, 1_000_000)
    }

    /// As [`odds`](Self::odds), with about `most_rolls` in any simulation, or fewer if they are slow.
    pub fn odds_within(
        &mut self,
        table: impl TableKey,
        most_rolls: u64,
    ) -> Result<Odds, SpawnError> {
        let TableId(root) = self.prepare(table)?;
        let exact::Exact { yields, mut rates, reasons } =
            exact::solve(&self.plan, &self.live, root)?;
        let is_open = |odds: &Yield| odds.chance.is_nan() || odds.mean.is_nan();
        let run = (yields.iter().any(|(_, odds)| is_open(odds)))
            .then(|| simulate::run(self, root, most_rolls, &mut rates))
            .transpose()?;
        let mut sources = sources::trace(&self.plan, &self.live.values, &rates, root);

        let pools = self.plan.reach(root, true).into_iter().map(|pool| &self.plan.pools[pool]);
        let mut rows = pools.flat_map(|pool| &self.plan.rows[pool.rows.clone()]);
        let mut odds = Odds {
            depends_on_state: rows.any(Row::remembers),
            items: Vec::new(),
            empty_chance: 1.0,
            empty_chance_error: None,
            simulation: run.as_ref().map(|run| Simulation { rolls: run.rolls(), reasons }),
        };
        for (item, exact) in yields {
            let measured = run.as_ref().filter(|_| is_open(&exact)).map(|run| run.estimate(item));
            let (value, error) =
                measured.map_or((exact, None), |(value, error)| (value, Some(error)));
            let (chance, chance_error) = (value.chance.min(1.0), error.map(|error| error.chance));
            match self.plan.items.get(item) {
                Some(id) => odds.items.push(ItemOdds {
                    item: id.clone(),
                    chance,
                    mean_count: value.mean,
                    chance_error,
                    mean_count_error: error.map(|error| error.mean),
                    sources: sources.remove(&item).unwrap_or_default(),
                }),
                None => (odds.empty_chance, odds.empty_chance_error) = (1.0 - chance, chance_error),
            }
        }
        // Shares that add up to 1 may miss it by rounding.
        if odds.empty_chance < 1e-14 {
            odds.empty_chance = 0.0;
        }
        odds.items.sort_by(|a, b| b.chance.total_cmp(&a.chance).then_with(|| a.item.cmp(&b.item)));
        Ok(odds)
    }
}
