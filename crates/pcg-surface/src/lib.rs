//! Planet and star surfaces: texture maps, terrain tiles at any zoom, and lit previews.
//!
//! A blueprint's *look* gives a range or rule for each property. With a planet's [`Facts`] and any
//! [`Overrides`] it resolves to a [`Style`], from which a [`Surface`] is a pure function.
//!
//! ```
//! use pcg_surface::{Blueprints, Face, MapKind, Overrides, Surface, View};
//!
//! let blueprints = Blueprints::built_in()?;
//! let mut overrides = Overrides::new();
//! overrides.set("clouds=0.2")?;
//! let surface = Surface::new(&blueprints.typical_style("terran", 42.into(), &overrides)?);
//!
//! let maps = surface.maps(View::equirectangular(256)?);
//! assert_eq!(maps.image(MapKind::Albedo).bytes().len(), 256 * 128 * 3);
//!
//! // A patch of ground about 200 m across, and one point.
//! let patch = surface.maps(View::tile(Face::PositiveZ, 16, [30_000, 31_000], 64)?);
//! assert_eq!(patch.heights_m().len(), 64 * 64);
//! let ground = surface.ground([0.0, 1.0, 0.0]);
//! println!("the north pole is {} at {} m", ground.biome, ground.height_m);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A star has a [`StarSurface`], whose maps are laid out in the same way.
//!
//! Y is north. Longitude 0, the middle of an equirectangular map, faces +Z, and east of it is +X.

mod blended;
mod blueprint;
#[cfg(feature = "export")]
mod export;
mod field;
mod image;
mod maps;
mod normals;
mod preview;
mod rings;
mod rows;
mod star;
mod strip;
mod surface;
mod view;
mod written;

pub use blueprint::{Blueprints, Facts, Look, Overrides, ScatterRow, Style};
#[cfg(feature = "export")]
pub use export::{MAX_MODEL_WIDTH, PngStream};
pub use image::{Image, Pixels};
pub use maps::{MapKind, Maps};
pub use pcg_terrain as terrain;
pub use pcg_terrain::{Biome, Face, MAX_ZOOM};
pub use preview::MAX_PREVIEW_SIZE;
pub use star::{
    StarFacts, StarLook, StarLooks, StarOverrides, StarShading, StarStyle, StarSurface,
};
pub use surface::{Ground, NormalConvention, Surface};
pub use view::{MAX_WIDTH, View};
