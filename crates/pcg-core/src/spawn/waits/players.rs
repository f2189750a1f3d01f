//! Waits by simulation: many players, each of whom starts a new game and rolls.

use std::collections::BTreeMap;

use super::{Wait, Waits};
use crate::Seed;
use crate::spawn::odds::MOST_ROW_VISITS;
use crate::spawn::{SpawnError, Spawner, TableId};

/// With fewer players than this, too few would be in the unluckiest 1% to say where it begins.
const FEWEST_PLAYERS: u64 = 1000;
const MOST_PLAYERS: u64 = 100_000;

/// How many players first had an item on each roll.
type Firsts = BTreeMap<u64, u64>;

/// Estimates each wait that was followed less far than a simulation can go.
///
/// Returns the number of players, if any were simulated.
pub(super) fn fill_in(
    spawner: &Spawner,
    root: usize,
    most_rolls: u64,
    items: &mut [(usize, [Wait; 3])],
) -> Result<Option<u64>, SpawnError> {
    let plan = &*spawner.plan;
    let affordable = MOST_ROW_VISITS / (plan.work[root].row_visits + 1.0);
    let most_rolls = most_rolls.max(FEWEST_PLAYERS).min(affordable as u64);
    let horizon = most_rolls / FEWEST_PLAYERS;
    let is_open = |wait: &Wait| matches!(wait, Wait::MoreThan(rolls) if *rolls < horizon);
    // For each open item, its firsts and the last player to have had it.
    let mut watched: Vec<Option<(Firsts, u64)>> = vec![None; plan.items.len()];
    for (item, _) in items.iter().filter(|(_, waits)| waits.iter().any(is_open)) {
        watched[*item] = Some(Default::default());
    }
    let wanted = watched.iter().flatten().count();
    if wanted == 0 {
        return Ok(None);
    }

    let (mut spawner, mut stream) = (spawner.clone(), Seed::default().child("waits").stream());
    let (mut players, mut rolls) = (0, 0);
    while rolls + horizon <= most_rolls && players < MOST_PLAYERS {
        (0..spawner.plan.counters.len())
            .for_each(|at| spawner.live.set_counter(&spawner.plan, at, 0));
        players += 1;
        let (mut lacking, mut roll) = (wanted, 0);
        while lacking > 0 && roll < horizon {
            roll += 1;
            spawner.roll_with(TableId(root), &mut stream, |drop| {
                if let Some((firsts, last)) = &mut watched[drop.item_index()]
                    && std::mem::replace(last, players) != players
                {
                    *firsts.entry(roll).or_default() += 1;
                    lacking -= 1;
                }
            })?;
        }
        rolls += roll;
    }

    for (item, waits) in items {
        let Some((firsts, _)) = &watched[*item] else { continue };
        for (wait, share) in waits.iter_mut().zip(Waits::SHARES).filter(|(wait, _)| is_open(wait)) {
            *wait = estimate(firsts, players as f64, share, horizon);
        }
    }
    Ok(Some(players))
}

fn estimate(firsts: &Firsts, players: f64, share: f64, horizon: u64) -> Wait {
    let wait_for = |share: f64| {
        let mut had = 0;
        firsts.iter().find_map(|(&roll, count)| {
            had += count;
            (had as f64 >= share * players).then_some(roll)
        })
    };
    let Some(rolls) = wait_for(share) else { return Wait::MoreThan(horizon) };
    // Two standard errors of the share on each side, so that one step in the waits is not missed.
    let margin = 2.0 * (share * (1.0 - share) / players).sqrt();
    let [low, high] = [share - margin, share + margin].map(|it| wait_for(it).unwrap_or(horizon));
    Wait::About { rolls, error: (rolls - low).max(high - rolls) as f64 / 2.0 }
}
