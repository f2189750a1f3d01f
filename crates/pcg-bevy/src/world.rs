//! The world as a resource, made again whenever one of its packs changes.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy::asset::LoadState;
use bevy::prelude::*;
use pcg_gen::{Address, Pack, Problem, Problems, Record, Settings, World};
use pcg_surface::{Blueprints, Overrides, Surface};

use crate::error::Fallible;
use crate::pack::PackAsset;
use crate::work::{Job, Shared, Work};

/// The world. It appears once its packs have loaded, and the scene follows any edit to it.
///
/// A clone is cheap, and can be sent to a task.
#[derive(Resource, Clone)]
pub struct PcgWorld(Shared<World>);

impl PcgWorld {
    /// The surface of a planet or moon, as the plugin draws it. It takes some tens of milliseconds.
    pub fn surface(&self, address: &Address) -> Result<Surface, BevyError> {
        let (id, member) = self.resolve(address)?;
        let system = self.system(id)?;
        let Record::Body(body) = system.get(member)? else {
            return Err(
                Problem::new(format!("{address} is a star"), "choose a planet or moon").into()
            );
        };
        let blueprints = Blueprints::new(self.tables_of(id))?;
        Ok(Surface::new(&body.surface_style(
            system.sun_of(body),
            &blueprints,
            &Overrides::new(),
        )?))
    }
}

impl Deref for PcgWorld {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl DerefMut for PcgWorld {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0
    }
}

/// What a world's packs are layered over.
#[derive(Clone)]
pub enum Base {
    /// The built-in tables.
    New(Settings),
    /// A world that exists, such as one from [`World::open`].
    Existing(Arc<World>),
}

impl From<Settings> for Base {
    fn from(settings: Settings) -> Self {
        Self::New(settings)
    }
}

impl From<World> for Base {
    fn from(world: World) -> Self {
        Self::Existing(Arc::new(world))
    }
}

impl Base {
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::New(one), Self::New(other)) => one == other,
            (Self::Existing(one), Self::Existing(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }

    fn with_packs(&self, packs: &[Pack]) -> Result<World, Problems> {
        let world = match self {
            Self::New(settings) => World::new(settings, packs)?,
            Self::Existing(world) if packs.is_empty() => World::clone(world),
            Self::Existing(world) => world.with_packs(packs)?,
        };
        // A world does not check its loot until something rolls it.
        pcg_gen::spawner(world.tables())?;
        Ok(world)
    }
}

/// What [`PcgWorld`] is made from. Change `packs` and the game's edits are kept; change `base` to start afresh.
#[derive(Resource, Clone)]
pub struct WorldSource {
    /// The settings, or the saved world.
    pub base: Base,
    /// Later packs win.
    pub packs: Vec<Handle<PackAsset>>,
}

/// A world as its source gave it, before the game's edits.
#[derive(Clone)]
struct Unedited {
    base: Base,
    world: PcgWorld,
}

struct Built {
    unedited: Unedited,
    world: PcgWorld,
    /// The world whose edits were carried over.
    earlier: Option<PcgWorld>,
}

#[derive(Default)]
pub(crate) struct Builder {
    /// What was last tried, so that a pack with a mistake is reported once.
    tried: Option<(Base, Vec<Arc<Pack>>)>,
    unedited: Option<Unedited>,
    job: Job<Built>,
}

pub(crate) fn build_world(
    mut builder: Local<Builder>,
    source: Res<WorldSource>,
    (assets, server): (Res<Assets<PackAsset>>, Res<AssetServer>),
    current: Option<Res<PcgWorld>>,
    mut work: Work,
) {
    if let Some(Built { unedited, mut world, earlier }) = work.finish(&mut builder.job) {
        // The game may have made more edits while the job ran.
        let merged = match current.as_deref().zip(earlier) {
            Some((now, then)) if !now.0.is(&then.0) => keep_edits(&mut world, now, &then),
            _ => Ok(()),
        };
        match merged {
            Ok(()) => {
                builder.unedited = Some(unedited);
                work.commands.insert_resource(world);
            }
            Err(error) => work.errors.report(error),
        }
        return;
    }

    let load = |handle: &Handle<PackAsset>| match (assets.get(handle), server.load_state(handle)) {
        (Some(pack), _) => Ok(Some(pack.0.clone())),
        (None, LoadState::Failed(error)) => Err(format!("a pack did not load: {error}")),
        (None, _) => Ok(None),
    };
    let loaded: Result<Option<Vec<Arc<Pack>>>, String> = source.packs.iter().map(load).collect();
    let Some(loaded) = work.errors.check(loaded) else { return };
    let Some(packs) = loaded else { return work.stay_busy() };
    let is_tried = builder.tried.as_ref().is_some_and(|(base, tried)| {
        base.is(&source.base) && tried.iter().map(Arc::as_ptr).eq(packs.iter().map(Arc::as_ptr))
    });
    if is_tried {
        return;
    }
    builder.tried = Some((source.base.clone(), packs.clone()));
    let base = source.base.clone();
    let since = builder.unedited.clone().filter(|unedited| unedited.base.is(&base));
    let edited = current.as_deref().cloned().zip(since);
    builder.job = work.start(|_| async move {
        let packs: Vec<Pack> = packs.iter().map(|pack| Pack::clone(pack)).collect();
        let mut world = PcgWorld(Shared::new(base.with_packs(&packs)?));
        let unedited = Unedited { base, world: world.clone() };
        if let Some((earlier, since)) =
            edited.as_ref().filter(|(now, then)| !now.0.is(&then.world.0))
        {
            keep_edits(&mut world, earlier, &since.world)?;
        }
        Ok(Built { unedited, world, earlier: edited.map(|(earlier, _)| earlier) })
    });
}

fn keep_edits(world: &mut World, from: &World, since: &World) -> Fallible<()> {
    let explain =
        |error| format!("the packs were not reloaded, since an edit would be lost: {error}");
    Ok(world.merge_edits(from, since).map_err(explain)?)
}
