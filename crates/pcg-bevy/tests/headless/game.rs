//! An app to fly about in, which fails a test on any error that the test did not expect.

use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use bevy::math::DVec3;
use bevy::prelude::*;
use pcg_bevy::pcg_gen::{Pack, World};
use pcg_bevy::pcg_terrain::Direction;
use pcg_bevy::prelude::*;

pub const SOL_LY: [f64; 3] = [26_490.0, 68.0, 0.0];

/// Coarse, so that the tests are quick.
pub fn detail() -> Detail {
    Detail {
        stars: 40,
        sky_magnitude: 1.0,
        sky_size: 16,
        map_width: 64,
        tile_reach: 0.6,
        tile_vertices: 9,
        tile_pixels: 9,
        finest_cell_m: 30.0,
        prop_reach: 0.0,
    }
}

/// The Solar System, as `sol`, in the Milky Way.
pub fn solar_system() -> World {
    static WORLD: LazyLock<World> = LazyLock::new(|| {
        let pack =
            Pack::from_text("sol.toml", include_str!("../../../../data/packs/solar-system.toml"));
        World::new(&Settings::new(42).galaxy("milky-way"), &[pack]).unwrap()
    });
    WORLD.clone()
}

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    app: App,
    pub viewer: Entity,
    /// A test must take those that it expects.
    pub errors: Vec<String>,
}

impl Game {
    pub fn new() -> Self {
        let mut game = Self::with(PcgPlugin::new(solar_system()), None);
        game.go(Place::new(Frame::at(SOL_LY)).at([3e15, 0.0, 0.0]));
        game.settle();
        game
    }

    pub fn with(plugin: PcgPlugin, folder: Option<&Path>) -> Self {
        let assets = AssetPlugin {
            file_path: folder.unwrap_or(Path::new(".")).display().to_string(),
            watch_for_changes_override: Some(folder.is_some()),
            ..default()
        };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, assets, TransformPlugin, plugin))
            .insert_resource(detail())
            .finish();
        let viewer = app.world_mut().spawn(Viewer).id();
        Self { app, viewer, errors: Vec::new() }
    }

    pub fn step(&mut self) {
        self.app.update();
        let mut errors = self.app.world_mut().resource_mut::<Messages<PcgError>>();
        self.errors.extend(errors.drain().map(|error| error.to_string()));
    }

    /// Runs frames until one passes a check. The deadline only turns a hang into a failure.
    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        loop {
            self.step();
            if is_done(self) {
                return;
            }
            assert!(
                start.elapsed() < Duration::from_secs(300),
                "it never happened: {:?}",
                self.errors
            );
            std::thread::sleep(Duration::from_millis(3));
        }
    }

    pub fn settle_checking(&mut self, mut check: impl FnMut(&mut Self)) {
        self.step();
        self.until(|game| {
            check(game);
            game.get::<Streaming>().is_settled()
        });
    }

    pub fn settle(&mut self) {
        self.settle_checking(|_| ());
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.world().resource()
    }

    pub fn of<C: Component + Clone>(&self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    pub fn all<C: Component + Clone>(&mut self) -> Vec<(Entity, C)> {
        let mut query = self.world_mut().query::<(Entity, &C)>();
        query.iter(self.world()).map(|(entity, it)| (entity, it.clone())).collect()
    }

    pub fn go(&mut self, place: Place) {
        let viewer = self.viewer;
        self.world_mut().entity_mut(viewer).insert(place);
    }

    pub fn frame(&self, address: &str) -> Frame {
        Frame::of(self.get::<PcgWorld>(), &address.parse().unwrap()).unwrap()
    }

    /// A place at a height over the ground, or over its water.
    pub fn over(&self, address: &str, place: Direction, height_m: f64) -> Place {
        let terrain =
            self.get::<PcgWorld>().surface(&address.parse().unwrap()).unwrap().terrain().unwrap();
        let distance_m =
            terrain.radius_m() + f64::from(terrain.point(place).sample.surface_m()) + height_m;
        Place::new(self.frame(address)).at(DVec3::from(place.vector()) * distance_m).upright()
    }

    pub fn body(&mut self, name: &str) -> Entity {
        let bodies = self.all::<Body>();
        bodies.iter().find(|(entity, _)| self.of::<Name>(*entity).as_str() == name).unwrap().0
    }

    /// The entities, the meshes and the images that there are.
    pub fn census(&mut self) -> [usize; 3] {
        [
            self.all::<Transform>().len(),
            self.get::<Assets<Mesh>>().len(),
            self.get::<Assets<Image>>().len(),
        ]
    }

    pub fn set_budget(&mut self, bytes: usize, entities: usize) {
        self.insert_resource(Budget { bytes, entities });
    }

    #[track_caller]
    pub fn expect_one_error(&mut self, words: &[&str]) {
        let errors = std::mem::take(&mut self.errors);
        assert!(
            errors.len() == 1 && words.iter().all(|word| errors[0].contains(word)),
            "{errors:?}"
        );
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        assert!(std::thread::panicking() || self.errors.is_empty(), "{:?}", self.errors);
    }
}
