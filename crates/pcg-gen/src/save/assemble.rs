//! Making a world from its settings, its tables and what is saved.

use std::collections::BTreeSet;
use std::sync::Arc;

use pcg_core::{Gather, Seed};
use pcg_data::{Pack, Problem, Problems, Tables, suggest};

use super::editing::{faults_in, problems_with};
use super::saved::{Kept, Saved, target_of};
use crate::author::{Composer, Content, Overlay, TableVersion};
use crate::pipeline::World;
use crate::records::{Address, FieldValues, Key, MAX_STARS, Member, Table, Target};
use crate::search::lay_out_territory;
use crate::tables::Settings;

/// A world with no edits or landmarks. `problems` holds any that were found in layering the tables.
pub(crate) fn create(
    settings: &Settings,
    (tables, problems): (Tables, Problems),
) -> Result<World, Problems> {
    assemble(settings, read_content(settings, (tables, problems))?, Saved::default())
}

pub(crate) fn with_seed(world: &World, seed: Seed) -> World {
    let settings = Settings { seed, ..world.settings.clone() };
    assemble_leniently(&settings, Arc::clone(&world.overlay.present.content), Saved::default()).0
}

/// The tables with the packs over them, and `problems` with any more that this finds.
pub(crate) fn layered(
    (mut tables, mut problems): (Tables, Problems),
    packs: &[Pack],
) -> (Tables, Problems) {
    packs.iter().for_each(|pack| tables.layer(pack, &mut problems));
    (tables, problems)
}

/// Checks the tables and the settings.
pub(super) fn read_content(
    settings: &Settings,
    (tables, mut problems): (Tables, Problems),
) -> Result<Arc<Content>, Problems> {
    let Settings { preset, edition, ref galaxy, stars, .. } = *settings;
    if !tables.contains(&["galaxy", galaxy]) {
        let remedy = suggest(galaxy, tables.keys(&["galaxy"]));
        problems.push(Problem::new(format!("there is no galaxy `{galaxy}`"), remedy));
    }
    if let Some(count) = stars.filter(|count| !(1..=MAX_STARS).contains(count)) {
        let remedy = format!("use a count from 1 to {MAX_STARS}");
        problems.push(Problem::new(format!("a galaxy cannot have {count} stars"), remedy));
    }
    let content = Content::read(tables, preset, edition, &mut problems).ok_or(problems)?;
    content.galaxies[galaxy].check_count(galaxy, stars, &content.tables)?;
    Ok(Arc::new(content))
}

/// A world from checked tables. Landmarks that are not saved are left unplaced.
pub(super) fn assemble(
    settings: &Settings,
    content: Arc<Content>,
    saved: Saved,
) -> Result<World, Problems> {
    let (world, problems) = assemble_leniently(settings, content, saved);
    problems.into_result(world)
}

/// As `assemble`, and leaves out whatever does not fit.
pub(super) fn assemble_leniently(
    settings: &Settings,
    content: Arc<Content>,
    Saved { edits, landmarks, kept }: Saved,
) -> (World, Problems) {
    let (mut world, mut problems) = (lay_out(settings.clone(), content, kept), Problems::new());
    for version in world.overlay.kept.iter().chain([&world.overlay.present]) {
        add_territory(&world, version, &mut problems);
    }
    let mut named = add_authored(&mut world, &mut problems);
    let content = &world.overlay.present.content;
    for used in &content.places {
        if let Err(reason) = world.check_place(&used.place) {
            problems.push(used.problem(
                &content.tables,
                &format!("and {reason}"),
                "name another place",
            ));
        }
    }

    world.overlay.systems.reserve(edits.len());
    for (address, table) in edits {
        let target @ (id, member) = target_of(&address);
        match check_saved(&world, &address, table.to_table()) {
            Ok(given) => {
                world.overlay.change(id, |custom| custom.edits.set(member, given));
                named.extend(world.overlay.given(id, member).has(Key::Name).then_some(target));
            }
            Err(more) => problems.append(more),
        }
    }
    for (name, address) in landmarks {
        match target_of(&address) {
            target if world.overlay.has_system(target.0) => {
                world.overlay.add_landmark(name, target, &mut problems);
            }
            _ => problems.push(gone(&format!("the landmark `{name}` is"), &address)),
        }
    }
    // Names come last, since an edit may have freed one that an author gave.
    for target in named {
        world.overlay.index_name(target).unwrap_or_else(|problem| problems.push(problem));
    }
    (world, problems)
}

fn lay_out(mut settings: Settings, content: Arc<Content>, kept: Vec<Kept>) -> World {
    let count = *settings.stars.get_or_insert(content.galaxies[&settings.galaxy].stars);
    let present = TableVersion::new(&settings, count, content, None);
    let mut overlay = Overlay::new(settings.seed, count, present);
    for Kept { content, systems, loot } in kept.into_iter().filter(|kept| !kept.is_empty()) {
        let at = Some(overlay.kept.len() as u32);
        overlay.kept.push(TableVersion::new(&settings, count, content, Some(&overlay.present)));
        for (id, _) in systems.iter().map(target_of) {
            overlay.change(id, |custom| custom.version = at);
        }
        for (id, _) in loot.iter().map(target_of) {
            overlay.change(id, |custom| custom.loot_version = at);
        }
    }
    World { settings, overlay }
}

/// Homes are sought with no edits or kept systems, so that no player's act moves a border.
fn add_territory(world: &World, version: &TableVersion, problems: &mut Problems) {
    let society = &version.content.society;
    if society.factions.0.is_empty() && society.regions.is_empty() {
        return;
    }
    let overlay = Overlay::new(world.overlay.seed, world.overlay.star_count, version.clone());
    let mut bare = World { settings: world.settings.clone(), overlay };
    for named in add_authored(&mut bare, &mut Problems::new()) {
        // The world itself reports whatever is wrong with its authored systems.
        bare.overlay.index_name(named).ok();
    }
    let laid_out = lay_out_territory(&bare, problems);
    version.territory.get_or_init(|| laid_out);
}

/// Checks saved edits against the tables of their system.
pub(super) fn check_saved(
    world: &World,
    address: &Address,
    table: Table,
) -> Result<FieldValues, Problems> {
    let (id, member) = target_of(address);
    if !world.overlay.has_system(id) {
        return Err(gone("there are edits", address).into());
    }
    let checked = world.overlay.version_of(id).content.checker().check(member, table);
    checked.map_err(|faults| problems_with(address, faults))
}

/// Enters the authored systems, and returns each member that has been given anything.
fn add_authored(world: &mut World, problems: &mut Problems) -> Vec<Target> {
    let (mut members, mut aliases) = (Vec::new(), Vec::new());
    let present = world.overlay.present.content.authored.keys().copied();
    for id in present.chain(world.kept_ids()).gather::<BTreeSet<u64>>() {
        let overlay = &mut world.overlay;
        let content = Arc::clone(&overlay.version_of(id).content);
        let Some(authored) = content.authored.get(&id) else { continue };
        if authored.replaces.is_some() != (id <= overlay.star_count) {
            let (message, remedy) = match authored.replaces {
                Some(_) => ("is past the last star", "raise the star count, or replace another"),
                None => ("is needed in a galaxy this large", "use a star count of 9e15 or less"),
            };
            let path = ["system", &authored.id, "replaces"];
            problems.push(content.tables.problem(&path, message, remedy));
            continue;
        }
        overlay.change(id, |_| {});
        overlay.added.extend(authored.replaces.is_none().then_some(id));
        members.extend(authored.given.iter().map(|(member, _)| (id, member)));
        aliases.push((authored.id.clone(), id));
    }
    for (name, id) in aliases {
        world.overlay.add_alias(&name, (id, Member::Star), problems);
        let refusal = add_plan(world, id);
        for fault in refusal.map_or_else(|| faults_in(world, id), |refusal| vec![refusal]) {
            let (path, message) =
                (["system", &name], format!("is impossible: {}", fault.message()));
            problems.push(world.tables_of(id).problem(&path, message, fault.remedy()));
        }
    }
    members
}

/// Fits what an authored system leaves out, and gives the reason if that is impossible.
fn add_plan(world: &mut World, id: u64) -> Option<Problem> {
    let (plan, refusal) =
        Composer::new(world, &world.overlay, id, world.overlay.custom(id)?).plan()?;
    world.overlay.change(id, |custom| custom.plan = Some(Arc::new(plan)));
    refusal
}

fn gone(what: &str, address: &Address) -> Problem {
    let message = format!("{what} at {address}, and the tables have no such system");
    Problem::new(message, "keep the system, as `pcg data adopt` does")
}
