//! A director's waves, simulated.

use std::collections::BTreeMap;

use pcg_core::spawn::{Director, Pacing, SpawnError};
use pcg_data::{Problem, Problems, suggest};
use serde::Serialize;

use super::Spawning;

/// Shorter than the gap between any two bursts, so that each falls in its own wave.
const FRAME_SECONDS: f64 = 1.0 / 128.0;

/// What a director spawned in one wave, beside what its difficulty curve asks for.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Wave {
    /// Its number, counted from 1.
    pub wave: u32,
    /// When it starts.
    pub start_seconds: f64,
    /// How well the director then thinks that the player is doing, from -1 to 1.
    pub performance: f64,
    /// What the curve asks for over the wave and its rest, before easing.
    pub curve_threat: f64,
    /// The cost of all that was spawned.
    pub threat: f64,
    /// How many of each item were spawned.
    pub spawned: BTreeMap<String, u64>,
}

impl Spawning<'_> {
    /// A row of the director table.
    pub fn pacing(&self, id: &str) -> Result<Pacing, Problems> {
        let mut problems = Problems::new();
        let pacings = self.source.tables.rows::<Pacing>("director", &mut problems);
        let mut pacings = problems.into_result(pacings)?;
        pacings.remove(id).ok_or_else(|| {
            Problem::new(format!("`{id}` is not a director"), suggest(id, pacings.keys())).into()
        })
    }

    /// The waves of the director `id` that start within `minutes`.
    ///
    /// `results` say how the player does in each wave, from -1 to 1. The last one repeats.
    pub fn waves(
        &mut self,
        id: &str,
        pacing: Pacing,
        minutes: u32,
        results: &[f64],
    ) -> Result<Vec<Wave>, SpawnError> {
        let mut director = Director::new(id, pacing, &self.spawner, self.seed)?;
        let (mut waves, mut wave) = (Vec::new(), Wave { wave: 1, ..Wave::default() });
        let mut results = results.iter().chain(results.last().into_iter().cycle());
        // How many of each item arrive in a frame, and which have any.
        let (mut counts, mut arrived) = (vec![0; self.spawner.items().len()], Vec::new());
        while wave.start_seconds < f64::from(minutes) * 60.0 {
            // Only after the frame is it known whether its arrivals are of this wave or the next.
            let (before, mut threat_if_same, mut threat_if_next) =
                (director.state(), wave.threat, 0.0);
            director.update(FRAME_SECONDS, &mut self.spawner, |enemy| {
                let item = enemy.item_index();
                arrived.extend((counts[item] == 0).then_some(item));
                counts[item] += u64::from(enemy.count());
                threat_if_same += enemy.cost();
                threat_if_next += enemy.cost();
            })?;
            let now = director.state();
            if now.waves_done > before.waves_done {
                wave.curve_threat =
                    director.pacing().threat_between(before.wave_start, now.wave_start);
                let (start_seconds, performance) = (now.wave_start, now.performance);
                let next =
                    Wave { wave: wave.wave + 1, start_seconds, performance, ..Wave::default() };
                waves.push(std::mem::replace(&mut wave, next));
                wave.threat = threat_if_next;
            } else {
                wave.threat = threat_if_same;
            }
            for item in arrived.drain(..) {
                let id = self.spawner.items()[item].clone();
                *wave.spawned.entry(id).or_default() += std::mem::take(&mut counts[item]);
            }
            let had_burst =
                (now.waves_done, now.bursts_done) != (before.waves_done, before.bursts_done);
            if had_burst && now.bursts_done == director.pacing().bursts {
                director.report(results.next().copied().unwrap_or_default());
            }
        }
        Ok(waves)
    }
}
