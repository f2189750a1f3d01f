//! Choosing starts that are far apart along the lanes, and alike in what lies near them.

use std::collections::HashMap;

use pcg_core::SeldomSort;

use super::LaneMap;
use super::lane_map::UNREACHED;

/// The most ranges of worth that are tried, and the most choices that are tried in each.
const MOST_WINDOWS: usize = 200;
const MOST_STEPS: u32 = 400;
/// The most stars that all the searches of one spacing look at. It bounds time, and memory too.
const MOST_WORK: usize = 30_000_000;

/// A system that could hold a start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    /// Its position in the lane map.
    pub at: usize,
    /// Whether it matches only after an edit.
    pub is_edited: bool,
    /// The total of what is balanced, within reach of it.
    pub worth: f64,
    /// How much of that its edit adds.
    pub added: f64,
}

pub(super) struct Spacing<'a> {
    map: &'a LaneMap,
    count: usize,
    apart_jumps: u32,
    within_jumps: u32,
    /// The jumps to every star, from each that has been tried.
    jumps: HashMap<usize, Vec<u32>>,
    work: usize,
    steps: u32,
}

/// Whether the greater is within a share of the lesser.
fn is_within(least: f64, most: f64, tolerance: f64) -> bool {
    tolerance.is_infinite() || most - least <= tolerance * least.abs().min(most.abs())
}

impl<'a> Spacing<'a> {
    pub fn new(map: &'a LaneMap, count: usize, apart_jumps: u32, within_jumps: u32) -> Self {
        Self { map, count, apart_jumps, within_jumps, jumps: HashMap::new(), work: 0, steps: 0 }
    }

    /// Starts whose worths agree within the tolerance, which may be infinite.
    ///
    /// It tries first to spread them as widely as it can, and then only to fit them in.
    pub fn choose(&mut self, prospects: &[Prospect], tolerance: f64) -> Option<Vec<Prospect>> {
        let mut prospects = prospects.to_vec();
        prospects.seldom_sort_by(|one, other| one.worth.total_cmp(&other.worth));
        let windows = self.windows(&prospects, tolerance);
        for spreads in [true, false] {
            for window in &windows {
                let (open, mut chosen) =
                    (window.iter().map(|&it| (it, UNREACHED)).collect(), Vec::new());
                self.steps = 0;
                if self.extend(&mut chosen, open, spreads, tolerance) {
                    return Some(chosen);
                }
            }
        }
        None
    }

    /// Runs of prospects whose worths agree. Those that need the fewest edits come first, then the fullest.
    fn windows<'o>(&self, prospects: &'o [Prospect], tolerance: f64) -> Vec<&'o [Prospect]> {
        let (mut windows, mut last_end) = (Vec::new(), 0);
        for (start, first) in prospects.iter().enumerate() {
            let mut end = last_end.max(start);
            while prospects.get(end).is_some_and(|it| is_within(first.worth, it.worth, tolerance)) {
                end += 1;
            }
            windows.extend(
                (end > last_end && end - start >= self.count).then(|| &prospects[start..end]),
            );
            last_end = end;
        }
        let stride = windows.len().div_ceil(MOST_WINDOWS).max(1);
        let mut windows: Vec<&[Prospect]> = windows.into_iter().step_by(stride).collect();
        windows.sort_by_cached_key(|window| {
            let natural = window.iter().filter(|it| !it.is_edited).take(self.count).count();
            // Starts that all have nothing are equal, and are the last resort.
            std::cmp::Reverse((window[0].worth != 0.0, natural, window.len()))
        });
        windows
    }

    /// `open` holds what can still be chosen, each with its jumps from the nearest that has been.
    fn extend(
        &mut self,
        chosen: &mut Vec<Prospect>,
        mut open: Vec<(Prospect, u32)>,
        spreads: bool,
        tolerance: f64,
    ) -> bool {
        if chosen.len() == self.count {
            return self.is_balanced(chosen, tolerance);
        }
        // The best is last.
        open.seldom_sort_by_key(|&(prospect, jumps)| {
            (
                !prospect.is_edited,
                if spreads { jumps } else { !jumps },
                std::cmp::Reverse(prospect.at),
            )
        });
        while chosen.len() + open.len() >= self.count
            && self.steps < MOST_STEPS
            && self.work < MOST_WORK
        {
            let Some((next, _)) = open.pop() else { break };
            (self.steps, self.work) = (self.steps + 1, self.work + open.len());
            let apart_jumps = self.apart_jumps;
            let jumps = self.jumps_from(next.at);
            let nearer =
                open.iter().map(|&(prospect, least)| (prospect, least.min(jumps[prospect.at])));
            let rest = nearer.filter(|&(_, least)| least >= apart_jumps).collect();
            chosen.push(next);
            if self.extend(chosen, rest, spreads, tolerance) {
                return true;
            }
            chosen.pop();
        }
        false
    }

    /// One start's edit can lie within the reach of another.
    fn is_balanced(&self, chosen: &[Prospect], tolerance: f64) -> bool {
        let worth = |own: &Prospect| {
            let is_near =
                |it: &&Prospect| it.at != own.at && self.jumps[&own.at][it.at] <= self.within_jumps;
            own.worth + chosen.iter().filter(is_near).map(|other| other.added).sum::<f64>()
        };
        let worths = || chosen.iter().map(worth);
        is_within(worths().fold(f64::MAX, f64::min), worths().fold(f64::MIN, f64::max), tolerance)
    }

    fn jumps_from(&mut self, at: usize) -> &[u32] {
        self.jumps.entry(at).or_insert_with(|| {
            let mut jumps = vec![UNREACHED; self.map.stars.len()];
            self.work += self.map.spread(at, UNREACHED, &mut jumps).len();
            jumps
        })
    }
}
