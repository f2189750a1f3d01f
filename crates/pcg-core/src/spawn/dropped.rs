//! What a roll gives: borrowed as it happens, or owned.

use std::collections::{BTreeMap, HashMap};

use super::plan::Plan;

/// Some of one item, as a roll gave it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "tables", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Dropped {
    /// The item's id.
    pub item: String,
    /// How many: at least 1, and exactly 1 for an item with stats or parts.
    pub count: u32,
    /// The name to show, if the entry has one.
    #[cfg_attr(feature = "tables", serde(skip_serializing_if = "Option::is_none"))]
    pub name: Option<String>,
    /// The item's stats and its parts', summed.
    #[cfg_attr(feature = "tables", serde(skip_serializing_if = "BTreeMap::is_empty"))]
    pub stats: BTreeMap<String, f64>,
    /// What it was assembled from.
    #[cfg_attr(feature = "tables", serde(skip_serializing_if = "Vec::is_empty"))]
    pub parts: Vec<Part>,
}

impl Dropped {
    /// Joins the drops of each plain item into the first of them.
    pub fn stacked(drops: Vec<Self>) -> Vec<Self> {
        if drops.len() < 2 {
            return drops;
        }
        // Plain drops of one item and name are of one sort, numbered by the first of them.
        let mut firsts = HashMap::with_capacity(drops.len());
        let sorts: Vec<Option<usize>> = (drops.iter().enumerate())
            .map(|(at, drop)| {
                let is_plain = drop.stats.is_empty() && drop.parts.is_empty();
                is_plain.then(|| *firsts.entry((&drop.item, &drop.name)).or_insert(at))
            })
            .collect();
        let mut stacks = Vec::<Self>::with_capacity(firsts.len());
        let mut places = vec![usize::MAX; drops.len()];
        for (drop, sort) in drops.into_iter().zip(sorts) {
            if let Some(place) = sort.map(|sort| &mut places[sort]) {
                if let Some(stack) = stacks.get_mut(*place)
                    && let Some(count) = stack.count.checked_add(drop.count)
                {
                    stack.count = count;
                    continue;
                }
                *place = stacks.len();
            }
            stacks.push(drop);
        }
        stacks
    }
}

/// One part of an assembled item.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "tables", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Part<S = String> {
    /// The slot that it fills. A part's own parts fill the same one.
    pub slot: S,
    /// The part's id.
    pub item: S,
    /// How many.
    pub count: u32,
}

/// The parts and stats of the item being made. Its room is kept from one item to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Assembly {
    pub parts: Vec<Fitted>,
    pub stats: Vec<(usize, f64)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fitted {
    pub slot: usize,
    pub row: usize,
    pub item: usize,
    pub count: u32,
}

/// A [`Dropped`] that borrows from its spawner, and so needs no allocation.
#[derive(Clone, Copy)]
pub struct DroppedRef<'a> {
    pub(super) plan: &'a Plan,
    pub(super) assembly: Option<&'a Assembly>,
    pub(super) row: usize,
    pub(super) item: usize,
    pub(super) count: u32,
}

impl<'a> DroppedRef<'a> {
    /// The item's id.
    #[inline]
    pub fn item(self) -> &'a str {
        &self.plan.items[self.item]
    }

    /// The item's position in [`Spawner::items`](super::Spawner::items).
    #[inline]
    pub fn item_index(self) -> usize {
        self.item
    }

    /// How many: at least 1, and exactly 1 for an item with stats or parts.
    #[inline]
    pub fn count(self) -> u32 {
        self.count
    }

    /// The cost of them all, parts included.
    pub fn cost(self) -> f64 {
        let cost = |row: usize, count: u32| self.plan.rows[row].cost * f64::from(count);
        self.fitted().fold(cost(self.row, self.count), |sum, part| sum + cost(part.row, part.count))
    }

    /// The item's stats and its parts', summed.
    pub fn stats(self) -> impl Iterator<Item = (&'a str, f64)> {
        let stats = self.assembly.into_iter().flat_map(|assembly| &assembly.stats);
        stats.map(move |&(stat, sum)| (self.plan.stats[stat].as_str(), sum))
    }

    /// What it was assembled from.
    pub fn parts(self) -> impl Iterator<Item = Part<&'a str>> {
        self.fitted().map(move |part| Part {
            slot: self.plan.rows[self.row].parts[part.slot].0.as_str(),
            item: self.plan.items[part.item].as_str(),
            count: part.count,
        })
    }

    /// The name to show, if the entry has one, with its parts' names filled in.
    pub fn name(self) -> Option<String> {
        let rows = &self.plan.rows;
        let (template, slots) = (rows[self.row].name.as_deref()?, &rows[self.row].parts);
        let mut pieces = template.split('{');
        let mut name = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').filter(|_| !slots.is_empty()) {
                Some((slot, after)) => {
                    let part_name = |part: &Fitted| {
                        rows[part.row].name.as_deref().unwrap_or(&self.plan.items[part.item])
                    };
                    let parts = self.fitted().filter(|part| slots[part.slot].0 == slot);
                    name += &parts.map(part_name).collect::<Vec<_>>().join(" ");
                    name += after;
                }
                None => name.extend(["{", piece]),
            }
        }
        // An empty slot leaves no gap.
        Some(name.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn fitted(self) -> impl Iterator<Item = &'a Fitted> {
        self.assembly.into_iter().flat_map(|assembly| &assembly.parts)
    }
}

impl From<DroppedRef<'_>> for Dropped {
    fn from(drop: DroppedRef<'_>) -> Self {
        let owned = |Part { slot, item, count }: Part<&str>| Part {
            slot: slot.to_owned(),
            item: item.to_owned(),
            count,
        };
        Self {
            item: drop.item().to_owned(),
            count: drop.count,
            name: drop.name(),
            stats: drop.stats().map(|(name, sum)| (name.to_owned(), sum)).collect(),
            parts: drop.parts().map(owned).collect(),
        }
    }
}

impl std::fmt::Debug for DroppedRef<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Dropped::from(*self).fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_drops_join_the_last_stack_that_was_started_for_them() {
        let drop = |item: &str, count| {
            let (stats, parts) = Default::default();
            Dropped { item: item.into(), count, name: None, stats, parts }
        };
        let named = Dropped { name: Some("Old".into()), ..drop("coin", 1) };
        let made = Dropped { stats: [("mass".into(), 1.0)].into(), ..drop("gem", 1) };
        let (nearly_full, full) = (drop("coin", u32::MAX - 1), drop("coin", u32::MAX));
        let drops = [
            vec![drop("gem", 1), nearly_full, made.clone(), named.clone(), drop("coin", 1)],
            vec![made.clone(), drop("coin", 2), drop("gem", 4), drop("coin", 3)],
        ];
        let stacks = [drop("gem", 5), full, made.clone(), named, made, drop("coin", 5)];
        assert_eq!(Dropped::stacked(drops.concat()), stacks);
    }
}
