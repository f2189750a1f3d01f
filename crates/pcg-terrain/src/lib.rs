//! Planets that can be stood on: rivers, mountains, craters, dunes and climate from orbit down to a
//! metre, as the tiles, meshes, points and scattered objects that an engine needs.
//!
//! ```
//! use pcg_terrain::{Area, Camera, Direction, Planet, Settings, SiteSearch, Terrain};
//!
//! let terrain = Terrain::new(Planet::new(42.into(), &Settings::earth_like())?);
//!
//! let site = terrain.landing_sites(&SiteSearch::new(1))?[0];
//! println!("{} at {} m, {} K", site.sample.biome, site.sample.height_m, site.sample.climate.temperature_k);
//!
//! // Ten kilometres around it, north up.
//! let patch = terrain.grid(&Area::patch(site.direction, 80.0, 129)?)?;
//! assert_eq!(patch.heights_m().len(), 129 * 129);
//!
//! // The whole planet, as a camera 500 m above it needs it.
//! let camera = Camera::new(site.direction, f64::from(site.sample.height_m) + 500.0);
//! for (tile, seams) in terrain.visible_tiles(&camera)?.into_iter().take(3) {
//!     let mesh = terrain.mesh(tile, 33, seams)?;
//!     println!("{tile}: {} triangles around {:?}", mesh.triangles.len(), mesh.origin_m);
//! }
//! assert!(Direction::from_degrees(91.0, 0.0).is_err());
//! # Ok::<(), pcg_terrain::Error>(())
//! ```
//!
//! A [`Source`] says what is at any point of a sphere, and [`Planet`] is the one that this crate
//! provides. [`Terrain`] turns any source into what an engine needs. Every result is a pure function
//! of its arguments, with the same bits on every platform.
//!
//! Y is north. Latitude and longitude 0 face +Z, and east of there is +X. Lengths are in metres.

mod biome;
mod climate;
mod cube;
mod direction;
mod engine;
mod error;
// Shared with `pcg-surface`, and no part of the interface.
#[doc(hidden)]
pub mod lanes;
mod planet;
#[doc(hidden)]
pub mod ramp;
mod source;
mod vector;

pub use biome::{Biome, Material, Water};
pub use climate::{Climate, Koppen};
pub use cube::{Face, MAX_ZOOM, TileId};
pub use direction::Direction;
pub use engine::{
    Area, Camera, Grid, MAX_SAMPLES, MAX_SITES, MAX_SPOTS, MAX_TILES, Mesh, Placed, Point, Scatter,
    ScatterLayer, Scattered, Seams, SiteSearch, Terrain,
};
pub use error::Error;
#[doc(hidden)]
pub use planet::{Chart, Positions, Seen};
pub use planet::{Geography, Key, Landforms, Palette, Planet, Settings};
pub use source::{Sample, Source};
