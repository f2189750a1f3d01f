//! The stages of generation. None of them knows about edits or files.

mod classic;
mod dust;
mod entities;
mod factor;
mod galaxy;
mod model;
mod names;
mod nebulae;
mod realistic;
mod rule;
mod society;
mod stratified;
#[cfg(feature = "surface")]
mod surface;
mod territory;
mod trade;
mod traits;
mod words;

pub(crate) use dust::{Dust, SHELLS};
pub(crate) use entities::Entities;
pub(crate) use galaxy::{
    Cloud, Galaxy, GalaxyRow, Part, Place, StarTree, Walk, dot, nearly_exp, wave,
};
pub use galaxy::{MAX_MAP_STARS, Volume};
pub(crate) use model::{Generator, Model, Parents};
pub(crate) use names::{Names, Suffix, split_suffix};
pub use nebulae::Nebula;
pub(crate) use nebulae::nebulae;
use pcg_data::{PackSchema, Preset};
pub(crate) use realistic::{
    CLOSEST_HILL_RADII, Host, Realistic, Suns, TierLight, ages_of, is_same_stage, masses_at,
    overlap, photosphere, power_law, revise_star, shine, shine_freely, stage_of,
};
pub(crate) use society::Society;
pub(crate) use stratified::Sieve;
#[cfg(feature = "surface")]
pub(crate) use surface::add_override;
pub(crate) use territory::{Borders, FactionRules, RegionMap};
pub use trade::{Market, Quote};
pub(crate) use traits::{Holders, Traits};
pub(crate) use words::Phrases;

pub(crate) fn add_schema(schema: &mut PackSchema, preset: Preset) {
    schema.add_rows::<GalaxyRow>("galaxy");
    names::add_schema(schema);
    traits::add_schema(schema);
    society::add_schema(schema);
    match preset {
        Preset::Classic => classic::add_schema(schema),
        _ => realistic::add_schema(schema),
    }
}
