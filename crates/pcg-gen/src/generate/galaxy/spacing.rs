//! Keeps the stars of a small galaxy apart.
//!
//! Stars are placed in order of id, so lower ids keep their places and more stars only add. One
//! that lands too near another is drawn again from its part. A part that is full swells.

use pcg_core::{Draw, Label, Seed};

use super::dealer::Dealer;
use super::{Part, StarTree};

/// The most stars for `min_separation_ly` and for lanes, which hold the whole galaxy in memory.
pub const MAX_MAP_STARS: u64 = 200_000;

const SPACING: Label = Label::new("spacing");
/// Tries at a part's own size, before its swollen size is used.
const PLAIN_TRIES: u32 = 12;
/// Failures at the swollen size for each step of growth.
const SWOLLEN_TRIES: u32 = 8;
const GROWTH: f64 = 1.02;

pub(super) fn keep_apart(
    parts: &[Part],
    dealer: &Dealer,
    seed: Seed,
    star_count: u64,
    separation_ly: f64,
) -> StarTree {
    let (mut tree, mut swells) = (StarTree::default(), vec![1.0; parts.len()]);
    for id in 1..=star_count {
        let (part, number) = dealer.deal(id);
        let (mut position, mut stream) =
            (parts[part].position(number), seed.derive(SPACING, id).stream());
        let mut tries = 0;
        while is_crowded(&tree, position, separation_ly) {
            tries += 1;
            if tries > PLAIN_TRIES && (tries - PLAIN_TRIES).is_multiple_of(SWOLLEN_TRIES) {
                swells[part] *= GROWTH;
            }
            let swell = if tries > PLAIN_TRIES { swells[part] } else { 1.0 };
            position = parts[part].swollen_position(1 << 52 | stream.below(1 << 52), swell);
        }
        tree.push(position);
    }
    tree
}

fn is_crowded(tree: &StarTree, position: [f64; 3], separation_ly: f64) -> bool {
    let mut is_crowded = false;
    let found = |_, _| {
        is_crowded = true;
        -1.0
    };
    tree.approach(position, separation_ly.next_down(), found);
    is_crowded
}
