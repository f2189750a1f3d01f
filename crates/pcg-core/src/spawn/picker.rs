//! The structures that make a pick fast.

use super::Mode;
use super::plan::{Lead, Plan, Pool};
use crate::{AliasTable, DynamicTable, RandomBits};

/// A root's shortcut stops absorbing nested tables at this many rows, to stay in the cache.
const MOST_FLATTENED: usize = 16_384;

/// Up to this many rows, or races, are quicker to go through one by one than to index.
pub(super) const FEW: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) enum Picker {
    /// The pool scans its rows, has no weight, or has not been reached yet.
    #[default]
    None,
    Fixed(AliasTable<()>),
    Changing(DynamicTable<()>),
    /// The offered weights of a long pool that scans, which spare it nearly every [`scan`].
    Sums(DynamicTable<()>),
}

impl Picker {
    pub fn new(pool: &Pool, offered: &[f64]) -> Self {
        let rows = offered[pool.rows.clone()].iter().map(|&weight| ((), weight));
        match (pool.scans, pool.varies) {
            (true, _) if rows.len() <= FEW || matches!(pool.mode, Mode::Each | Mode::Best) => {
                Self::None
            }
            (true, _) => DynamicTable::new(rows).map_or(Self::None, Self::Sums),
            (false, true) => DynamicTable::new(rows).map_or(Self::None, Self::Changing),
            (false, false) => AliasTable::new(rows).map_or(Self::None, Self::Fixed),
        }
    }

    /// A row of the pool, or its default.
    #[inline(always)]
    pub fn pick(&self, pool: &Pool, source: &mut (impl RandomBits + ?Sized)) -> Option<usize> {
        let picked = match self {
            Self::None | Self::Sums(_) => None,
            Self::Fixed(table) => Some(table.pick_index(source)),
            Self::Changing(table) => table.pick_index(source),
        };
        picked.map(|row| pool.rows.start + row).or(pool.default)
    }

    /// Whether any of a pool's `weights` is above zero.
    #[inline]
    pub fn has_any(&self, weights: &[f64]) -> bool {
        match self {
            Self::Sums(sums) => sums.total_weight() > 0.0,
            _ => weights.iter().any(|&weight| weight > 0.0),
        }
    }

    /// The position that a [`scan`] of a pool's `weights` gives.
    #[inline]
    pub fn scan(&self, weights: &[f64], fraction: f64) -> Option<usize> {
        match self {
            Self::Sums(sums) if sums.total_weight() == 0.0 => None,
            Self::Sums(sums) => sure_row(sums, fraction).or_else(|| scan(weights, fraction)),
            _ => scan(weights, fraction),
        }
    }
}

/// The row at `fraction` of the way along the weights. Saved rolls rely on how this rounds.
#[inline]
fn scan(weights: &[f64], fraction: f64) -> Option<usize> {
    let mut point = fraction * weights.iter().sum::<f64>();
    let mut reached = None;
    for (row, weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
        reached = Some(row);
        point -= weight;
        if point < 0.0 {
            break;
        }
    }
    reached
}

/// The row that a [`scan`] gives, unless the point is so near an edge that rounding could decide.
#[inline]
fn sure_row(sums: &DynamicTable<()>, fraction: f64) -> Option<usize> {
    // A scan rounds twice for each row and the tree some hundreds of times at most, each by up to
    // half an epsilon of the total. The margin is twice that, and covers underflow too.
    let (total, roundings) = (sums.total_weight(), 2 * sums.items().len() + 512);
    let margin = roundings as f64 * f64::EPSILON * total + f64::MIN_POSITIVE;
    let (row, offset, weight) = sums.segment_at(fraction * total)?;
    (offset > margin && weight - offset > margin).then_some(row)
}

/// One table that makes in a single pick all of the root's nested picks that have fixed weights.
pub(super) fn shortcut(plan: &Plan, root: usize, weights: &[f64]) -> Option<AliasTable<Lead>> {
    if !plan.pools[root].is_single() {
        return None;
    }
    let mut leads = Vec::new();
    let mut pending = vec![(Lead::Pool(root as u32), 1.0)];
    let mut room = MOST_FLATTENED;
    while let Some((lead, share)) = pending.pop() {
        if let Lead::Pool(pool) = lead
            && let Pool { rows, varies: false, .. } = &plan.pools[pool as usize]
            && rows.len() <= room
            && let total = weights[rows.clone()].iter().sum::<f64>()
            && total > 0.0
        {
            room -= rows.len();
            pending.extend(rows.clone().map(|row| (plan.leads[row], weights[row] / total * share)));
        } else {
            leads.push((lead, share));
        }
    }
    AliasTable::new(leads).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Draw, Seed, math};

    fn sums(weights: &[f64]) -> DynamicTable<()> {
        DynamicTable::new(weights.iter().map(|&weight| ((), weight))).unwrap()
    }

    #[test]
    fn the_sums_give_the_row_of_a_scan_even_at_its_edges() {
        let mut stream = Seed::new(1).stream();
        for (low, high) in [(0.0, 1.0), (-40.0, 40.0), (-744.0, -700.0), (400.0, 460.0)] {
            let weight = |_| f64::from(stream.chance(0.8)) * math::exp(stream.uniform(low, high));
            let weights: Vec<f64> = (0..700).map(weight).collect();
            let (picker, total) = (Picker::Sums(sums(&weights)), weights.iter().sum::<f64>());
            let mut edge = 0.0;
            for weight in &weights {
                edge += weight;
                for steps in [-1e4, -3e3, -9.0, -2.0, -1.0, 0.0, 1.0, 2.0, 9.0, 3e3, 1e4] {
                    let fraction = (edge / total + steps * f64::EPSILON / 2.0).clamp(0.0, 1.0);
                    assert_eq!(picker.scan(&weights, fraction), scan(&weights, fraction));
                }
            }
        }
    }

    #[test]
    fn the_sums_seldom_need_a_scan() {
        let sums = sums(&Vec::from_iter((1..=10_000).map(f64::from)));
        let mut stream = Seed::new(1).stream();
        assert!((0..100_000).filter(|_| sure_row(&sums, stream.unit()).is_none()).count() < 3);
    }
}
