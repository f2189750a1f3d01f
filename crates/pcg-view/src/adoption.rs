//! What saving a draft does to a saved world, and the report that is shown first.

use pcg_api::{Code, Error, tables};
use pcg_data::{Pack, Problems};
use pcg_gen::World;
use serde_json::{Value, json};

use crate::draft::{Change, Draft};
use crate::files::Home;
use crate::pack_text;
use crate::snapshot::Snapshot;

/// How many systems a report compares, as `pcg data diff` does.
const SAMPLE: u64 = 2000;
/// With more stars than this, comparing lanes would keep the user waiting.
const MOST_STARS_WITH_LANES: u64 = 5000;

/// The saved world with the draft's edits, and with the tables that it is to take in.
pub fn world_to_save(snapshot: &Snapshot, draft: &Draft) -> Result<World, Error> {
    let mut world = saved_world(snapshot)?.clone();
    let text = match snapshot.tables_home {
        Home::World => snapshot.pack_text(draft)?,
        _ => {
            let own = pack_text::as_json(world.tables());
            pack_text::change("", &needed_rows(snapshot, draft)?, &own)?
        }
    };
    if !text.is_empty() {
        // An edit that is being taken back must not keep its system on the earlier tables.
        draft.apply_unsets(&mut world)?;
        let patch = world.patch(&[Pack::from_text("the unsaved changes", &text)])?;
        if draft.changes_tables_beyond_space() {
            let mut problems = Problems::new();
            tables::check(patch.tables(), &mut problems);
            problems.into_result(())?;
        }
        world = patch.adopt()?;
    }
    draft.apply_edits(&mut world)?;
    Ok(world)
}

/// What the packs and the draft do to the saved world, or null if saving changes no table.
pub fn report(snapshot: &Snapshot, draft: &Draft) -> Result<Value, Error> {
    let (mut world, needed) = (saved_world(snapshot)?.clone(), needed_rows(snapshot, draft)?);
    if draft.changes.is_empty() && needed.is_empty() {
        return Ok(Value::Null);
    }
    draft.apply_unsets(&mut world)?;
    let patch = world.patch(&snapshot.inputs_under(&snapshot.pack_text(draft)?).packs)?;
    let has_lanes = world.star_count() <= MOST_STARS_WITH_LANES;
    Ok(json!({
        "report": if has_lanes { patch.report(SAMPLE) } else { patch.report_without_lanes(SAMPLE) },
        "has_lanes": has_lanes,
        "needed_rows": Value::from_iter(needed.iter().map(|(path, _)| path.join("."))),
    }))
}

fn saved_world(snapshot: &Snapshot) -> Result<&World, Error> {
    let missing = || Error::new(Code::BadRequest, "the explorer was given no saved world");
    snapshot.inputs.saved.as_ref().ok_or_else(missing)
}

/// The rows of the packs without which the world's file could not hold the draft's edits.
fn needed_rows(snapshot: &Snapshot, draft: &Draft) -> Result<Vec<Change>, Error> {
    let saved = saved_world(snapshot)?;
    if snapshot.tables_home == Home::World || draft.apply_edits(&mut saved.clone()).is_ok() {
        return Ok(Vec::new());
    }
    let (layered, mut rows) =
        (pack_text::as_json(snapshot.session(draft)?.world().tables()), Vec::new());
    for (name, table) in layered.as_object().into_iter().flatten() {
        for id in draft.names() {
            let ids = std::iter::successors(Some(id), |id| table[id]["extends"].as_str());
            let is_new = |id: &&str| table[id].is_object() && !saved.tables().contains(&[name, id]);
            let row = |id: &str| (vec![name.clone(), id.to_owned()], Some(table[id].clone()));
            let fresh =
                Vec::from_iter(ids.take_while(is_new).map(row).filter(|it| !rows.contains(it)));
            rows.extend(fresh);
        }
    }
    Ok(rows)
}
