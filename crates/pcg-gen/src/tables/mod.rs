//! The rows that every stage shares, read into checked types. A stage reads its own rules itself.

mod blueprints;
mod elements;
mod landmarks;
mod mixture;
mod reader;
mod schemas;
mod settings;
mod spawns;
mod stars;

pub(crate) use blueprints::Blueprints;
pub(crate) use elements::Elements;
pub(crate) use landmarks::{Landmark, LandmarkRow, Near, read_landmarks};
pub(crate) use mixture::{Mixture, Mixtures, Roll};
use pcg_data::PackSchema;
pub(crate) use reader::{PlaceUse, TableReader};
pub(crate) use schemas::{read_plain, read_rows, read_section};
pub use settings::Settings;
pub use spawns::spawner;
pub(crate) use stars::{PopulationRow, Stars};

use crate::records::ElementRow;

/// Whether this build only reads worlds, and draws no surfaces. The linker drops what it rules out.
pub(crate) const IS_LEAN: bool = cfg!(all(feature = "lean", not(feature = "whole")));

/// What stars and bodies are picked and mixed from.
#[derive(Debug)]
pub(crate) struct Catalog {
    pub stars: Stars,
    pub elements: Elements,
    pub mixtures: Mixtures,
    pub blueprints: Blueprints,
}

pub(crate) fn add_schema(schema: &mut PackSchema) {
    stars::add_schema(schema);
    landmarks::add_schema(schema);
    schema.add_rows::<ElementRow>("element");
    schema.add_rows::<mixture::MixtureRow>("mixture");
    schema.add_rows::<blueprints::BlueprintRow>("blueprint");
    #[cfg(feature = "surface")]
    schema.add_rows::<pcg_surface::ScatterRow>("scatter");
    #[cfg(feature = "surface")]
    schema.add_rows::<pcg_surface::StarLook>("star_look");
}
