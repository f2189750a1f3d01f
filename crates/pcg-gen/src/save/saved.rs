//! What a world holds besides its settings and tables.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pcg_core::Gather;

use crate::author::{Content, added_id};
use crate::pipeline::World;
use crate::records::{
    Address, Member, SpeltTable, SystemName, Target, split_companion, split_path,
};

/// Its addresses hold no names but the ids of added systems, so they mean the same in any tables.
#[derive(Clone, Default)]
pub(super) struct Saved {
    /// They are checked when a world is assembled.
    pub edits: Vec<(Address, SpeltTable)>,
    pub landmarks: BTreeMap<String, Address>,
    /// Oldest first.
    pub kept: Vec<Kept>,
}

/// Earlier tables, and the systems that are kept on them.
#[derive(Clone)]
pub(super) struct Kept {
    pub content: Arc<Content>,
    /// The systems that are generated from them.
    pub systems: Vec<Address>,
    /// The systems that roll on their spawn tables.
    pub loot: Vec<Address>,
}

impl Kept {
    pub fn new(content: &Arc<Content>) -> Self {
        Self { content: Arc::clone(content), systems: Vec::new(), loot: Vec::new() }
    }

    pub fn retain(&mut self, is_kept: impl Fn(u64) -> bool) {
        self.systems.retain(|address| is_kept(target_of(address).0));
        self.loot.retain(|address| is_kept(target_of(address).0));
    }

    pub fn is_empty(&self) -> bool {
        self.systems.is_empty() && self.loot.is_empty()
    }
}

impl Saved {
    pub fn of(world: &World) -> Self {
        let overlay = &world.overlay;
        let mut kept: Vec<Kept> = overlay.kept.iter().map(|it| Kept::new(&it.content)).collect();
        for id in world.kept_ids() {
            let (custom, address) = (&overlay.systems[&id], world.address(id, Member::Star));
            if let Some(at) = custom.version {
                kept[at as usize].systems.push(address.clone());
            }
            if let Some(at) = custom.loot_version {
                kept[at as usize].loot.push(address);
            }
        }
        let edits = overlay.edits();
        Self {
            edits: edits
                .map(|((id, it), edits)| (overlay.saved_address(id, it), edits.to_spelt()))
                .collect(),
            landmarks: world.landmarks().map(|(id, address)| (id.to_owned(), address)).gather(),
            kept,
        }
    }

    /// Keeps systems on the tables that they now have in `world`, which this was made from.
    pub fn keep(&mut self, world: &World, ids: &BTreeSet<u64>) {
        let mut kept = Kept::new(&world.overlay.present.content);
        for &id in ids.iter().filter(|&&id| world.overlay.has_system(id)) {
            let (custom, address) = (world.overlay.custom(id), world.address(id, Member::Star));
            if custom.is_none_or(|custom| custom.version.is_none()) {
                kept.systems.push(address.clone());
            }
            if custom.is_none_or(|custom| custom.loot_version.is_none()) {
                kept.loot.push(address);
            }
        }
        self.kept.push(kept);
    }
}

/// Where a saved address leads.
pub(super) fn target_of(address: &Address) -> Target {
    match &address.system {
        SystemName::Id(id) => (*id, address.member),
        SystemName::Text(text) => {
            if let Some(entity) = split_path(text) {
                return entity;
            }
            let (row_id, star) = split_companion(text).unwrap_or((text, Member::Star));
            (added_id(row_id), star.join(address.member).unwrap_or(star))
        }
    }
}
