//! Giving kept systems the new rows that change none of their values.

use std::collections::BTreeSet;
use std::sync::Arc;

use pcg_core::Gather;
use pcg_data::{Pack, Problems, TableGroup, TableKind, Tables};

use super::assemble::{assemble_leniently, read_content};
use super::compare::Comparison;
use super::rows::rows_of;
use super::saved::{Kept, Saved, target_of};
use crate::author::Content;
use crate::pipeline::World;
use crate::tables::Settings;

/// The tables that hold rules or places. Only rows of content are offered.
const NOT_OFFERED: [&str; 8] =
    ["authoring", "classic", "galaxy", "landmark", "names", "population", "realistic", "system"];

/// The rows of these share out the galaxy between them, so only all of one's give the right answer.
const OFFERED_WHOLE: [&str; 2] = ["faction", "region"];

/// Each row's table and id.
pub(super) type Rows = BTreeSet<[String; 2]>;

/// The rows that a patch brings: the new ones, and those that its packs give again.
///
/// What earlier patches brought is left out, so that a pack changes nothing that it does not name.
pub(super) fn brought(before: &Tables, after: &Tables, packs: &[Pack]) -> Rows {
    let mut named = Tables::new();
    packs.iter().for_each(|pack| named.layer(pack, &mut Problems::new()));
    let rows = rows_of(after).filter(|path| !before.contains(path) || named.contains(path));
    rows.map(|path| path.map(str::to_owned)).gather()
}

/// New rows for kept systems.
pub(super) struct Offer<'a> {
    pub settings: &'a Settings,
    pub tables: &'a Tables,
    /// The rows that are offered, if not all are.
    pub only: Option<&'a Rows>,
    /// What the world's rolls could read before.
    pub context_names: &'a BTreeSet<String>,
}

impl Offer<'_> {
    /// Adds to each kept version the rows that it lacks, if it stays valid and its systems stay.
    pub fn make_to(&self, saved: &mut Saved) {
        for at in 0..saved.kept.len() {
            let kept = &saved.kept[at];
            let rows = self.rows_for(kept);
            if !rows.is_empty() {
                saved.kept[at].content = Trial::new(self, kept, saved).accept_most(rows);
            }
        }
    }

    /// The rows that a kept version lacks and may be given.
    pub fn rows_for(&self, kept: &Kept) -> Vec<[&str; 2]> {
        let is_offered = |path @ &[table, _]: &[&str; 2]| {
            let is_level = TableKind::named(table).is_some_and(|it| it.group == TableGroup::Level);
            !(is_level || NOT_OFFERED.contains(&table) || kept.content.tables.contains(path))
                && self.only.is_none_or(|rows| rows.contains(&path.map(str::to_owned)))
        };
        if kept.is_empty() { Vec::new() } else { rows_of(self.tables).filter(is_offered).collect() }
    }
}

/// Tries rows on one kept version.
struct Trial<'a> {
    offer: &'a Offer<'a>,
    settings: Settings,
    ids: BTreeSet<u64>,
    /// Its systems with their edits, and without: an edit that is reset must give the old value back.
    cases: [(Saved, World); 2],
    content: Arc<Content>,
}

impl<'a> Trial<'a> {
    fn new(offer: &'a Offer<'a>, kept: &Kept, saved: &Saved) -> Self {
        let settings = offer.settings.clone().edition(kept.content.edition);
        let ids: BTreeSet<u64> = kept.systems.iter().map(|address| target_of(address).0).gather();
        let edits = saved.edits.iter().filter(|(address, _)| ids.contains(&target_of(address).0));
        let edited = Saved { edits: edits.cloned().collect(), ..Saved::default() };
        let cases = [edited, Saved::default()].map(|saved| {
            let (world, _) =
                assemble_leniently(&settings, Arc::clone(&kept.content), saved.clone());
            (saved, world)
        });
        Self { offer, settings, ids, cases, content: Arc::clone(&kept.content) }
    }

    fn accept_most(mut self, mut rows: Vec<[&str; 2]>) -> Arc<Content> {
        for table in OFFERED_WHOLE {
            let whole: Vec<_> = rows.extract_if(.., |row| row[0] == table).collect();
            let content = (!whole.is_empty()).then(|| self.with_rows(&whole)).flatten();
            self.content = content.unwrap_or(self.content);
        }
        // A row may name another that comes later, so those refused get another turn.
        loop {
            let mut refused = Vec::new();
            self.accept_halves(&rows, &mut refused);
            if refused.is_empty() || refused.len() == rows.len() {
                return self.content;
            }
            rows = refused;
        }
    }

    fn accept_halves<'r>(&mut self, rows: &[[&'r str; 2]], refused: &mut Vec<[&'r str; 2]>) {
        match (self.with_rows(rows), rows) {
            (Some(content), _) => self.content = content,
            (None, [row]) => refused.push(*row),
            (None, _) => {
                let (first, second) = rows.split_at(rows.len() / 2);
                self.accept_halves(first, refused);
                self.accept_halves(second, refused);
            }
        }
    }

    fn with_rows(&self, rows: &[[&str; 2]]) -> Option<Arc<Content>> {
        let mut tables = self.content.tables.clone();
        rows.iter().for_each(|[table, id]| tables.copy_row(self.offer.tables, table, id));
        let is_spoilt =
            |is_valid: fn(&Tables) -> bool| !is_valid(&tables) && is_valid(&self.content.tables);
        if is_spoilt(|tables| crate::tables::spawner(tables).is_ok()) {
            return None;
        }
        #[cfg(feature = "surface")]
        if is_spoilt(|tables| pcg_surface::Blueprints::new(tables).is_ok()) {
            return None;
        }
        let content = read_content(&self.settings, (tables, Problems::new())).ok()?;
        let stays = |(saved, before): &(Saved, World)| {
            let (after, _) =
                assemble_leniently(&self.settings, Arc::clone(&content), saved.clone());
            let comparison = Comparison::new(before, &after, self.offer.context_names);
            self.ids.iter().all(|&id| comparison.only_adds_to(id))
        };
        self.cases.iter().all(stays).then_some(content)
    }
}
