//! The plugin, and the order of its systems.

use bevy::asset::{AssetEventSystems, AssetPath, AssetTrackingSystems};
use bevy::camera::visibility::VisibilitySystems;
use bevy::light::atmosphere::ScatteringMedium;
use bevy::prelude::*;

use crate::frame::Days;
use crate::origin::{self, Eye, OriginMoved, SceneOrigin};
use crate::pack::{PackAsset, PackLoader};
use crate::settings::{Budget, Detail, Lighting, enforce_limits};
use crate::sky::{self, points};
use crate::world::{self, Base, PcgWorld, WorldSource};
use crate::{PcgError, air, globe, ground, stars, sunlight, system, work};

/// Streams a world round the [`Viewer`](crate::Viewer). Add it after `DefaultPlugins`.
///
/// With no renderer, `MinimalPlugins`, `AssetPlugin` and `TransformPlugin` are enough.
pub struct PcgPlugin {
    base: Base,
    packs: Vec<AssetPath<'static>>,
}

/// When the plugin's systems run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PcgSystems {
    /// In `PreUpdate`: starts jobs, and spawns and despawns within the [`Budget`].
    Stream,
    /// In `PostUpdate`, before transforms are propagated: moves the origin, the lights and the sky.
    Place,
}

impl PcgPlugin {
    /// The plugin for some [`Settings`](pcg_gen::Settings), or for a [`World`](pcg_gen::World) that exists.
    #[must_use]
    pub fn new(base: impl Into<Base>) -> Self {
        Self { base: base.into(), packs: Vec::new() }
    }

    /// Adds a pack by its asset path. With Bevy's `file_watcher` feature, saving it remakes the world.
    #[must_use]
    pub fn with_pack(mut self, path: impl Into<AssetPath<'static>>) -> Self {
        self.packs.push(path.into());
        self
    }
}

impl Plugin for PcgPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<PackAsset>()
            .init_asset_loader::<PackLoader>()
            .add_message::<PcgError>()
            .add_message::<OriginMoved>()
            .init_resource::<Budget>()
            .init_resource::<Days>()
            .init_resource::<Detail>()
            .init_resource::<Lighting>()
            .init_resource::<SceneOrigin>()
            .init_resource::<air::Skylight>()
            .init_resource::<sky::SkyStream>()
            .init_resource::<stars::StarStream>()
            .init_resource::<system::CurrentSystem>()
            .init_resource::<work::Streaming>()
            .add_systems(
                PreStartup,
                (sunlight::spawn_lights, air::spawn_air, points::spawn_points),
            );

        let server = app.world().resource::<AssetServer>();
        let packs = self.packs.iter().map(|path| server.load(path)).collect();
        app.insert_resource(WorldSource { base: self.base.clone(), packs });

        // Earlier systems have the first call on the budget.
        let around_viewer = (
            system::stream_system,
            ground::stream_ground,
            globe::stream_globes,
            globe::reveal_ground,
            stars::stream_stars,
            sky::stream_sky,
            points::stream_star_points,
        );
        let stream = (
            (enforce_limits::<Detail>, enforce_limits::<Days>, work::begin_frame),
            world::build_world,
            origin::refresh_frames.run_if(resource_exists_and_changed::<PcgWorld>),
            around_viewer
                .chain()
                .run_if(resource_exists::<PcgWorld>)
                .run_if(resource_exists::<Eye>),
        );
        app.add_systems(
            PreUpdate,
            stream.chain().in_set(PcgSystems::Stream).after(AssetTrackingSystems),
        );

        let sky = (sky::turn_skyboxes, points::place_star_points, points::place_body_points);
        let place = (
            (enforce_limits::<Days>, enforce_limits::<Lighting>, origin::report_nested_places),
            origin::place_entities,
            (sunlight::aim_lights, air::fit_air, sky).chain().run_if(resource_exists::<Eye>),
        );
        let early = PcgSystems::Place
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::VisibilityPropagate)
            .before(AssetEventSystems);
        app.configure_sets(PostUpdate, early)
            .add_systems(PostUpdate, place.chain().in_set(PcgSystems::Place));

        #[cfg(feature = "render")]
        crate::render::add_to(app);
    }

    fn finish(&self, app: &mut App) {
        ensure_assets::<Mesh>(app);
        ensure_assets::<Image>(app);
        ensure_assets::<ScatteringMedium>(app);
    }
}

/// An app with no renderer lacks these, and in one that has them `init_asset` would empty them.
fn ensure_assets<A: Asset>(app: &mut App) {
    if !app.world().contains_resource::<Assets<A>>() {
        app.init_asset::<A>();
    }
}
