//! Jobs on Bevy's task pool, and the budget that their results enter the scene under.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::asset::AssetHandleProvider;
use bevy::camera::primitives::{Aabb, MeshAabb};
use bevy::camera::visibility::NoAutoAabb;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::error::{Errors, Fallible};
use crate::settings::Budget;

/// What the plugin has done in this frame.
#[derive(Resource, Debug, Default)]
pub struct Streaming {
    bytes: usize,
    entities: usize,
    is_busy: bool,
    /// Hidden entities that wait to be despawned, each with the number of entities that go with it.
    retired: VecDeque<(Entity, usize)>,
}

impl Streaming {
    /// Whether nothing was left to make for where the viewer was a frame ago. A loading screen can wait for it.
    #[must_use]
    pub fn is_settled(&self) -> bool {
        !self.is_busy && self.retired.is_empty()
    }

    /// How much of the [`Budget`] was used.
    #[must_use]
    pub fn spent(&self) -> Budget {
        Budget { bytes: self.bytes, entities: self.entities }
    }
}

enum Upload {
    Mesh(Handle<Mesh>, Mesh),
    Image(Handle<Image>, Image),
}

/// Takes a job's meshes and images, and gives the handles that they will have.
#[derive(Clone)]
pub(crate) struct Outbox {
    meshes: AssetHandleProvider,
    images: AssetHandleProvider,
    /// Each with its size in bytes.
    uploads: Arc<Mutex<VecDeque<(usize, Upload)>>>,
}

/// A mesh with its bounds, which Bevy would otherwise work out on the main thread.
pub(crate) type Shape = (Mesh3d, Aabb, NoAutoAabb);

impl Outbox {
    pub fn mesh(&self, mesh: Mesh) -> Shape {
        let handle = self.meshes.reserve_handle().typed();
        let bounds = mesh.compute_aabb().unwrap_or_default();
        let bytes =
            mesh.get_vertex_buffer_size() + mesh.get_index_buffer_bytes().map_or(0, <[u8]>::len);
        self.uploads().push_back((bytes, Upload::Mesh(handle.clone(), mesh)));
        (Mesh3d(handle), bounds, NoAutoAabb)
    }

    pub fn image(&self, image: Image) -> Handle<Image> {
        let handle = self.images.reserve_handle().typed();
        let bytes = image.data.as_ref().map_or(0, Vec::len);
        self.uploads().push_back((bytes, Upload::Image(handle.clone(), image)));
        handle
    }

    fn uploads(&self) -> MutexGuard<'_, VecDeque<(usize, Upload)>> {
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Something that is being made, or nothing. Dropping it cancels the work.
pub(crate) struct Job<T>(Option<(Task<Fallible<T>>, Outbox)>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Job<T> {
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }
}

/// What every streaming system needs.
#[derive(SystemParam)]
pub(crate) struct Work<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub errors: Errors<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    budget: Res<'w, Budget>,
    streaming: ResMut<'w, Streaming>,
}

impl Work<'_, '_> {
    pub fn start<T: Send + 'static, F>(&mut self, make: impl FnOnce(Outbox) -> F) -> Job<T>
    where
        F: Future<Output = Fallible<T>> + Send + 'static,
    {
        self.stay_busy();
        let (meshes, images) =
            (self.meshes.get_handle_provider(), self.images.get_handle_provider());
        let outbox = Outbox { meshes, images, uploads: default() };
        Job(Some((AsyncComputeTaskPool::get().spawn(make(outbox.clone())), outbox)))
    }

    /// A job's result, once all of its assets have fitted into frames. A failure is reported.
    pub fn finish<T>(&mut self, job: &mut Job<T>) -> Option<T> {
        let (task, outbox) = job.0.as_mut()?;
        self.stay_busy();
        if !task.is_finished() {
            return None;
        }
        let fits = |spent, bytes| spent == 0 || spent + bytes <= self.budget.bytes;
        let mut uploads = outbox.uploads();
        while let Some((bytes, upload)) =
            uploads.pop_front_if(|next| fits(self.streaming.bytes, next.0))
        {
            self.streaming.bytes += bytes;
            let inserted = match upload {
                Upload::Mesh(handle, mesh) => self.meshes.insert(&handle, mesh),
                Upload::Image(handle, image) => self.images.insert(&handle, image),
            };
            inserted.expect("a strong handle keeps its slot");
        }
        if !uploads.is_empty() {
            return None;
        }
        drop(uploads);
        let result = check_ready(task)?;
        job.0 = None;
        result.map_err(|error| self.errors.report(error)).ok()
    }

    /// Takes some entities from this frame's budget, if it has room for them.
    pub fn afford(&mut self, entities: usize) -> bool {
        self.stay_busy();
        let spent = self.streaming.entities;
        let has_room = spent == 0 || spent + entities <= self.budget.entities;
        self.streaming.entities += if has_room { entities } else { 0 };
        has_room
    }

    /// Hides an entity now, and despawns it when the budget allows. `entities` counts its children too.
    pub fn retire(&mut self, entity: Entity, entities: usize) {
        self.commands.entity(entity).try_insert(Visibility::Hidden);
        self.streaming.retired.push_back((entity, entities));
    }

    pub fn has_retired(&self) -> bool {
        !self.streaming.retired.is_empty()
    }

    pub fn stay_busy(&mut self) {
        self.streaming.is_busy = true;
    }
}

/// Starts a new budget. Despawning has the first call on it, so that memory cannot pile up.
pub(crate) fn begin_frame(mut work: Work) {
    (work.streaming.bytes, work.streaming.entities, work.streaming.is_busy) = (0, 0, false);
    while let Some(&(entity, entities)) = work.streaming.retired.front()
        && work.afford(entities)
    {
        work.streaming.retired.pop_front();
        work.commands.entity(entity).try_despawn();
    }
}

/// A shared value that is freed on the task pool. A planet's valleys take milliseconds to free.
pub(crate) struct Shared<T: Send + Sync + 'static>(Option<Arc<T>>);

impl<T: Send + Sync> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Some(Arc::new(value)))
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq::<T>(&**self, &**other)
    }
}

impl<T: Send + Sync> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Send + Sync> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("only `drop` empties it")
    }
}

/// Copies the value first if anything else holds it.
impl<T: Send + Sync + Clone> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(self.0.as_mut().expect("only `drop` empties it"))
    }
}

impl<T: Send + Sync> Drop for Shared<T> {
    fn drop(&mut self) {
        if let Some(last) = self.0.take().and_then(Arc::into_inner)
            && let Some(pool) = AsyncComputeTaskPool::try_get()
        {
            pool.spawn(async move { drop(last) }).detach();
        }
    }
}
