//! Selection that survives content patches: a weighted race between hashed ids.

use super::races::Races;
use super::screen::Screen;
use super::weights::{WeightError, check_and_scale};
use crate::{Label, Seed, SeldomSort, math, mix, unit_from_bits};

/// Picks so that changing one row disturbs as few picks as possible.
///
/// Each row hashes its id with the seed to a uniform `u`, and the lowest `-ln(u) / weight` wins.
/// The odds are exact to 2^-53 and row order is irrelevant. Adding a row, or raising its weight,
/// moves picks only *to* that row; removing it moves picks only *from* it. A pick takes O(n).
///
/// ```
/// # use pcg_core::{Seed, StableTable};
/// let before = StableTable::new([("rat", 1, 70.0), ("wolf", 2, 25.0)])?;
/// let after = StableTable::new([("imp", 3, 5.0), ("rat", 1, 70.0), ("wolf", 2, 25.0)])?;
/// for seed in (0..1000).map(Seed::new) {
///     assert!(after.pick(seed) == before.pick(seed) || *after.pick(seed) == 3);
/// }
/// # Ok::<(), pcg_core::WeightError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StableTable<T> {
    items: Vec<T>,
    /// The rows of positive weight, in order of id, which settles ties.
    runners: Vec<Runner>,
    screen: Option<Screen>,
}

/// With fewer rows, a screen would pass too many of them to pay.
const SCREENED_FROM: usize = 16;

/// More than the error of a quick logarithm of a draw.
const LOG_ERROR: f64 = 1e-12;

/// The least that the two best times can be, by a few terms of their series.
///
/// Non-negative floats order as their bits do, and whole numbers select faster.
#[derive(Clone, Copy)]
struct Standing {
    best: u64,
    second: u64,
    leader: usize,
}

impl Standing {
    /// Before any row has entered, when those that will not are no quicker than `others`.
    #[inline(always)]
    fn against(others: f64) -> Self {
        Self { best: u64::MAX, second: others.to_bits(), leader: usize::MAX }
    }

    #[inline(always)]
    fn enter(&mut self, at: usize, runner: &Runner, race: u64) {
        let v = runner.draw(race);
        let at_least = (v * (1.0 + 0.5 * v) * runner.inverse_weight).to_bits();
        self.leader = std::hint::select_unpredictable(at_least < self.best, at, self.leader);
        self.second = self.second.min(self.best.max(at_least));
        self.best = self.best.min(at_least);
    }
}

#[derive(Clone, Copy, Debug)]
struct Runner {
    key: u64,
    inverse_weight: f64,
    row: usize,
}

impl Runner {
    /// The rows that have weight, in order of id.
    fn of(ids: &[&str], mut weights: Vec<f64>) -> Result<Vec<Self>, WeightError> {
        let id = |row: usize| ids[row];
        check_and_scale(&mut weights).map_err(|error| match error {
            WeightError::Invalid { row, weight, .. } => {
                WeightError::Invalid { row, id: Some(id(row).to_owned()), weight }
            }
            other => other,
        })?;
        let mut order: Vec<usize> = (0..ids.len()).collect();
        order.seldom_sort_by_key(|&row| id(row));
        if let Some(pair) = order.windows(2).find(|pair| id(pair[0]) == id(pair[1])) {
            return Err(WeightError::DuplicateId(id(pair[0]).to_owned()));
        }
        let runner = |row: usize| Self {
            key: Label::new(id(row)).value(),
            inverse_weight: (1.0 / weights[row]).min(1e300),
            row,
        };
        Ok(order.into_iter().filter(|&row| weights[row] > 0.0).map(runner).collect())
    }

    /// 1 - u, which unlike u is precise where the rare rows win.
    #[inline(always)]
    fn draw(&self, race: u64) -> f64 {
        unit_from_bits(mix(race ^ self.key))
    }

    fn time(&self, race: u64) -> f64 {
        -math::ln_1p(-self.draw(race)) * self.inverse_weight
    }
}

impl<T> StableTable<T> {
    /// Takes `(id, item, weight)` rows with distinct ids. A weight of zero means never.
    pub fn new<I: AsRef<str>>(
        rows: impl IntoIterator<Item = (I, T, f64)>,
    ) -> Result<Self, WeightError> {
        let (ids, items, weights): (Vec<I>, Vec<T>, Vec<f64>) = rows.into_iter().collect();
        let runners = Runner::of(&Vec::from_iter(ids.iter().map(I::as_ref)), weights)?;
        let rows = runners.iter().map(|runner| (runner.key, runner.inverse_weight));
        let screen = (runners.len() >= SCREENED_FROM).then(|| Screen::new(rows));
        Ok(Self { items, runners, screen })
    }

    /// The item that this seed gets.
    #[inline]
    pub fn pick(&self, seed: Seed) -> &T {
        &self.items[self.pick_index(seed)]
    }

    /// The position of the row that this seed gets.
    #[inline]
    pub fn pick_index(&self, seed: Seed) -> usize {
        let screened = self.screen.as_ref().and_then(|screen| self.screened_race(seed, screen));
        screened.or_else(|| self.race(seed, |_| true)).unwrap_or(self.runners[0].row)
    }

    /// The item that this seed gets among those allowed; `None` if none of them has weight.
    #[inline]
    pub fn pick_where(&self, seed: Seed, allowed: impl Fn(&T) -> bool) -> Option<&T> {
        self.race(seed, |row| allowed(&self.items[row])).map(|row| &self.items[row])
    }

    /// The positions that [`pick_where`](Self::pick_where) would give each of `seeds`.
    ///
    /// `allowed` takes an item and the position of a seed. The races run side by side, which is
    /// several times faster where the caller is compiled for wide vectors.
    #[inline(always)]
    pub fn pick_indices_where<const N: usize>(
        &self,
        seeds: [Seed; N],
        allowed: impl Fn(&T, usize) -> bool,
    ) -> [Option<usize>; N] {
        let mut races = Races::new(seeds);
        for runner in &self.runners {
            let item = &self.items[runner.row];
            races.enter(runner.key, runner.inverse_weight, runner.row, |at| allowed(item, at));
        }
        let mut winners = races.clear_winners();
        for (at, winner) in winners.iter_mut().enumerate() {
            if winner.is_none() & races.is_run(at) {
                *winner = self.race_alone(seeds[at], &|item| allowed(item, at));
            }
        }
        winners
    }

    #[cold]
    fn race_alone(&self, seed: Seed, allowed: &dyn Fn(&T) -> bool) -> Option<usize> {
        self.race(seed, |row| allowed(&self.items[row]))
    }

    /// The items, in the order given.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    #[inline(always)]
    fn race(&self, seed: Seed, allowed: impl Fn(usize) -> bool) -> Option<usize> {
        let (race, mut standing) = (mix(seed.value()), Standing::against(f64::INFINITY));
        for (at, runner) in self.runners.iter().enumerate() {
            if allowed(runner.row) {
                standing.enter(at, runner, race);
            }
        }
        self.winner(race, standing, allowed)
    }

    /// `None` in the few races that no row passes.
    fn screened_race(&self, seed: Seed, screen: &Screen) -> Option<usize> {
        let (race, mut standing) = (mix(seed.value()), Standing::against(screen.least_time));
        screen.sift(race, |at| standing.enter(at, &self.runners[at], race));
        self.winner(race, standing, |_| true)
    }

    /// Takes logarithms only in a close race.
    #[inline(always)]
    fn winner(&self, race: u64, at: Standing, allowed: impl Fn(usize) -> bool) -> Option<usize> {
        let runner = self.runners.get(at.leader)?;
        let v = runner.draw(race);
        // The rest of the series is under v^3 / 3(1 - v). The margin covers rounding.
        let at_most = v * (1.0 + 0.5 * v + v * v / (3.0 * (1.0 - v))) * (1.0 + 1e-12);
        if (at_most * runner.inverse_weight).to_bits() < at.second {
            return Some(runner.row);
        }
        Some(self.close_race(race, runner, at.second, allowed))
    }

    #[cold]
    fn close_race(
        &self,
        race: u64,
        leader: &Runner,
        second: u64,
        allowed: impl Fn(usize) -> bool,
    ) -> usize {
        let to_beat =
            (LOG_ERROR - math::quick::ln(1.0 - leader.draw(race))) * leader.inverse_weight;
        if to_beat.to_bits() < second {
            return leader.row;
        }
        self.runners
            .iter()
            .filter(|runner| runner.draw(race) * runner.inverse_weight <= to_beat)
            .filter(|runner| allowed(runner.row))
            .map(|runner| (runner.time(race), runner.row))
            .min_by(|left, right| left.0.total_cmp(&right.0))
            .map_or(leader.row, |(_, row)| row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_finds_the_winner_of_the_full_race() {
        let steep = Vec::from_iter((0..30).map(|row| math::pow(0.4, f64::from(row * row) / 3.0)));
        let long = Vec::from_iter((0..300).map(|row| f64::from(row % 17)));
        for weights in [&[1.0, 1.0][..], &[76.0, 12.0, 7.0, 3.0, 1e-6], &[1.0; 40], &steep, &long] {
            let rows = weights.iter().enumerate().map(|(row, &w)| (row.to_string(), row, w));
            let table = StableTable::new(rows).unwrap();
            for seed in 0..50_000 {
                let time = |runner: &&Runner| runner.time(mix(seed)).to_bits();
                let winner = table.runners.iter().min_by_key(time).unwrap();
                assert_eq!(table.pick_index(Seed::new(seed)), winner.row);
            }
        }
    }

    #[test]
    fn many_races_at_once_have_the_same_winners() {
        let tables = [&[1.0, 1.0][..], &[76.0, 0.0, 7.0, 1e-6], &[1.0, 1e-40, 1e-200], &[1.0; 40]];
        for weights in tables {
            let rows = weights.iter().enumerate().map(|(row, &w)| (row.to_string(), row, w));
            let table = StableTable::new(rows).unwrap();
            let allowed = |row: usize, at: usize| at >> (row % 4) & 1 == 1;
            for batch in 0..20_000 {
                let seeds: [Seed; 16] = std::array::from_fn(|at| Seed::new(batch * 16 + at as u64));
                let alone = std::array::from_fn(|at| {
                    table.pick_where(seeds[at], |&row| allowed(row, at)).copied()
                });
                assert_eq!(table.pick_indices_where(seeds, |&row, at| allowed(row, at)), alone);
            }
        }
    }
}
