//! The world file beside the pack. It holds what a pack cannot: the seed, the galaxy and edits.

use std::path::Path;

use pcg_api::Error;
use pcg_data::Problems;
use pcg_gen::{Settings, World};

use crate::files::cannot;

/// Opens it, if it exists yet, and puts its seed, galaxy and count into `settings`.
pub fn read(path: &Path, settings: &mut Settings) -> Result<Option<World>, Error> {
    if !path.exists() {
        return Ok(None);
    }
    let world = World::open(path, &[])?;
    let own = world.settings();
    if (own.preset, own.edition) != (settings.preset, settings.edition) {
        let (preset, edition) = (own.preset.name(), own.edition);
        let cause = format!(
            "it is of the preset {preset} and edition {edition}; start with those, or move it away"
        );
        return Err(cannot("go on from", path, cause));
    }
    // A world file always has a count. One that came from the galaxy's row should follow that row.
    let row = ["galaxy", &own.galaxy, "stars"];
    let of_row = world.tables().section::<f64>(&row, &mut Problems::new());
    *settings = own.clone();
    settings.stars = Some(world.star_count()).filter(|&count| Some(count as f64) != of_row);
    Ok(Some(world))
}
