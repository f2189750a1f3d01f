//! A pcg world in Bevy: streamed stars, the true sky, and planets from orbit to the ground.
//!
//! Add a [`PcgPlugin`], and give a camera a [`Viewer`], a [`SkyView`] and a [`Place`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use pcg_bevy::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, PcgPlugin::new(Settings::new(42).galaxy("milky-way"))))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         let place = Place::new(Frame::at([26_490.0, 68.0, 0.0]));
//!         commands.spawn((Camera3d::default(), Viewer, SkyView, place));
//!     })
//!     .run();
//! ```
//!
//! A scene's unit is the metre. `docs/bevy.md` is the manual.

mod air;
mod error;
mod frame;
mod globe;
mod ground;
mod look;
mod origin;
mod pack;
mod plugin;
#[cfg(feature = "render")]
mod render;
mod settings;
mod shapes;
mod sky;
mod stars;
mod sunlight;
mod system;
mod textures;
mod work;
mod world;

pub use error::PcgError;
pub use frame::{Days, Frame, Place};
pub use globe::Ground;
pub use ground::{Prop, Tile};
pub use look::Look;
pub use origin::{OriginMoved, SceneOrigin, Viewer};
pub use pack::PackAsset;
pub use pcg_gen;
pub use pcg_surface;
pub use pcg_terrain;
pub use plugin::{PcgPlugin, PcgSystems};
pub use settings::{Budget, Detail, Lighting};
pub use shapes::globe_mesh;
pub use sky::{CurrentSky, SkyView};
pub use stars::NearStar;
pub use sunlight::Sunlight;
pub use system::{Body, CurrentSystem};
pub use textures::{height_image, map_image};
pub use work::Streaming;
pub use world::{Base, PcgWorld, WorldSource};

/// What most games need. None of these names is in Bevy's prelude.
pub mod prelude {
    pub use pcg_gen::Settings;

    pub use crate::{
        Body, Budget, CurrentSystem, Days, Detail, Frame, Ground, Lighting, NearStar, PcgError,
        PcgPlugin, PcgWorld, Place, Prop, SkyView, Streaming, Tile, Viewer,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
