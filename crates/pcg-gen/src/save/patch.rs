//! Moving a world onto new tables: a patch, an upgrade, or the release of a kept system.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pcg_core::Gather;
use pcg_data::{Edition, Pack, Problem, Problems, Tables};

use super::additions::{Offer, Rows, brought};
use super::assemble::{assemble, assemble_leniently, check_saved, layered, read_content};
use super::compare::{Comparison, protected};
use super::rows::context_names;
use super::saved::{Saved, target_of};
use super::tally::{changed_lanes, tally};
use super::{Hit, PatchReport};
use crate::author::Content;
use crate::pipeline::World;
use crate::records::Member;
use crate::search::place_landmarks;
use crate::tables::{IS_LEAN, Settings};

/// New tables for a world, from [`World::patch`]: look at the [`report`](Self::report), then adopt.
///
/// ```
/// # use pcg_gen::{Edit, Pack, Settings, World};
/// let mut world = World::new(&Settings::new(42), &[])?;
/// world.edit(&7.into(), &Edit::new().set("name", "Player Base"))?;
///
/// let pack = Pack::from_text("carbon.toml", "star.carbon = { weight = 5, mass_sun = [1, 3] }");
/// let patch = world.patch(&[pack])?;
/// println!("{:.1}% of stars change", 100.0 * patch.report(200).stars.share);
/// assert_eq!(patch.adopt()?.star(7)?.mass_sun, world.star(7)?.mass_sun);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Patch<'w> {
    before: &'w World,
    /// With no more systems kept than must be.
    after: World,
    brought: Rows,
    hits: Vec<Hit>,
    notes: Vec<String>,
}

impl<'w> Patch<'w> {
    pub(crate) fn of_packs(world: &'w World, packs: &[Pack]) -> Result<Self, Problems> {
        let tables = layered((world.tables().clone(), Problems::new()), packs);
        let content = read_content(&world.settings, tables)?;
        let brought = brought(world.tables(), &content.tables, packs);
        Self::new(world, &world.settings, content, brought)
    }

    /// The newest edition's changes, with the world's own over them, then `packs`.
    pub(crate) fn of_upgrade(world: &'w World, packs: &[Pack]) -> Result<Self, Problems> {
        let (settings, mut problems) =
            (world.settings.clone().edition(Edition::NEWEST), Problems::new());
        let [base, newest] = [world.edition(), Edition::NEWEST]
            .map(|edition| Tables::of_edition(edition, settings.preset, &mut problems));
        let (tables, conflicts) = world.tables().merged(&base, &newest);
        let content = read_content(&settings, layered((tables, problems), packs))?;
        let note = |path: Vec<String>| {
            format!(
                "`{}` stays as this world has it, though the edition changes it",
                path.join(".")
            )
        };
        let notes = conflicts.into_iter().map(note).collect();
        let brought = brought(world.tables(), &content.tables, packs);
        Ok(Self { notes, ..Self::new(world, &settings, content, brought)? })
    }

    fn new(
        before: &'w World,
        settings: &Settings,
        content: Arc<Content>,
        brought: Rows,
    ) -> Result<Self, Problems> {
        let keep = |ids| keeping(before, settings, Arc::clone(&content), &brought, &ids);
        // Any misfit makes this fail, so they are sought only then.
        let (after, mut misfits) = match keep(BTreeSet::new()) {
            Ok(after) => (after, BTreeMap::new()),
            Err(problems) => match misfits(before, settings, &content) {
                misfits if misfits.is_empty() => return Err(problems),
                misfits => (keep(misfits.keys().copied().collect())?, misfits),
            },
        };
        let mut hits = Comparison::new(before, &after, &context_names(before)).hits();
        hits.append(&mut misfits);
        Ok(Self { before, after, brought, hits: hits.into_values().collect(), notes: Vec::new() })
    }

    /// Changes the world's star count too. More stars only add to those that it has.
    pub fn with_star_count(self, count: u64) -> Result<Self, Problems> {
        let (before, settings) = (self.before, self.after.settings.clone().stars(count));
        let content = read_content(&settings, (self.tables().clone(), Problems::new()))?;
        for kept in &before.overlay.kept {
            let galaxy = &settings.galaxy;
            kept.content.galaxies[galaxy].check_count(galaxy, Some(count), &kept.content.tables)?;
        }
        if let Some(last) = protected(before).into_keys().rfind(|&id| id <= before.star_count())
            && last > count
        {
            let message = format!(
                "{count} stars would leave out {last}, which is edited, kept or a landmark"
            );
            return Err(Problem::new(message, format!("use a count of {last} or more")).into());
        }
        Ok(Self { notes: self.notes, ..Self::new(before, &settings, content, self.brought)? })
    }

    /// The new tables.
    pub fn tables(&self) -> &Tables {
        self.after.tables()
    }

    /// The edited and landmark systems that would change.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// Compares the first `sample` systems, which are a fair sample, and every authored one.
    ///
    /// The lanes are those that [`adopt`](Self::adopt) would change. All else is as if no more
    /// systems were kept.
    pub fn report(&self, sample: u64) -> PatchReport {
        let mut report = self.report_without_lanes(sample);
        let moves = |hit: &Hit| hit.fields.contains("position_ly") || hit.fields.contains("exists");
        let adopted = self.hits.iter().any(moves).then(|| self.adopt().ok()).flatten();
        report.lanes = changed_lanes(self.before, adopted.as_ref().unwrap_or(&self.after));
        report
    }

    /// As [`report`](Self::report) with no `lanes`, which take seconds if many stars move.
    pub fn report_without_lanes(&self, sample: u64) -> PatchReport {
        let mut report = tally(self.before, &self.after, sample, self.hits.clone());
        report.notes.extend_from_slice(&self.notes);
        report
    }

    /// What an upgrade leaves as the world has it. The [`report`](Self::report) has these too.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The world on the new tables, with every [hit](Self::hits) system kept on the earlier ones.
    ///
    /// A kept system keeps its loot, and still receives each new row that changes nothing in it.
    pub fn adopt(&self) -> Result<World, Problems> {
        self.adopt_keeping(self.hits.iter().map(|hit| target_of(&hit.address).0))
    }

    /// The world on the new tables, with only these systems kept as they are, and any already kept.
    pub fn adopt_keeping(&self, ids: impl IntoIterator<Item = u64>) -> Result<World, Problems> {
        let content = Arc::clone(&self.after.overlay.present.content);
        keeping(
            self.before,
            &self.after.settings,
            content,
            &self.brought,
            &ids.into_iter().collect(),
        )
    }
}

/// The systems that can only be kept: they are gone from the new tables, or their edits do not fit.
fn misfits(world: &World, settings: &Settings, content: &Arc<Content>) -> BTreeMap<u64, Hit> {
    let (bare, _) = assemble_leniently(settings, Arc::clone(content), Saved::default());
    let mut hits = protected(world);
    world.kept_ids().for_each(|id| drop(hits.remove(&id)));
    hits.retain(|&id, hit| {
        let fits = world.overlay.edits_in(id).all(|((_, member), edits)| {
            check_saved(&bare, &world.overlay.saved_address(id, member), edits.to_table()).is_ok()
        });
        let field =
            if bare.overlay.has_system(id) { (!fits).then_some("edits") } else { Some("exists") };
        hit.fields.extend(field.map(str::to_owned));
        field.is_some()
    });
    hits
}

fn keeping(
    world: &World,
    settings: &Settings,
    content: Arc<Content>,
    brought: &Rows,
    ids: &BTreeSet<u64>,
) -> Result<World, Problems> {
    let mut saved = Saved::of(world);
    saved.keep(world, ids);
    let (tables, context_names) = (&content.tables, &context_names(world));
    Offer { settings, tables, only: Some(brought), context_names }.make_to(&mut saved);
    place_landmarks(assemble(settings, content, saved)?)
}

/// The world with packs over its tables, and no more systems kept.
pub(crate) fn with_packs(world: &World, packs: &[Pack]) -> Result<World, Problems> {
    let settings = &world.settings;
    let content =
        read_content(settings, layered((world.tables().clone(), Problems::new()), packs))?;
    let mut saved = Saved::of(world);
    if !saved.kept.is_empty() {
        let (tables, context_names) = (&content.tables, &context_names(world));
        let brought = brought(world.tables(), tables, packs);
        let offer = Offer { settings, tables, only: Some(&brought), context_names };
        if !IS_LEAN {
            offer.make_to(&mut saved);
        } else if saved.kept.iter().any(|kept| !offer.rows_for(kept).is_empty()) {
            let message = "a `lean` build of pcg cannot add a pack's rows to a world that keeps systems on earlier tables";
            let remedy =
                "build it with the feature `edits` too, or adopt the pack with `pcg data adopt`";
            return Err(Problem::new(message, remedy).into());
        }
    }
    place_landmarks(assemble(settings, content, saved)?)
}

/// The world with some kept systems on its present tables.
pub(crate) fn release(world: &World, ids: &BTreeSet<u64>) -> Result<World, Problems> {
    let (kept, mut problems) = (world.kept_ids().gather::<BTreeSet<u64>>(), Problems::new());
    for &id in ids.difference(&kept) {
        let message = format!("{} is not kept on earlier tables", world.address(id, Member::Star));
        problems.push(Problem::new(message, "it already follows the world's tables"));
    }
    let mut saved = problems.into_result(Saved::of(world))?;
    saved.kept.iter_mut().for_each(|kept| kept.retain(|id| !ids.contains(&id)));
    let content = Arc::clone(&world.overlay.present.content);
    assemble(&world.settings, content, saved).map_err(|mut problems| {
        let remedy =
            "change or reset the edits that only its earlier tables allow, or leave it kept";
        problems.push(Problem::new("the system does not fit the world's present tables", remedy));
        problems
    })
}
