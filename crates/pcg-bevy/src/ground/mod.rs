//! A tree of tiles that takes the place of a globe, and refines as the viewer comes down.

mod plan;
mod props;
mod tile;

use bevy::math::DVec3;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use pcg_surface::Surface;
use pcg_terrain::{Face, TileId};
use plan::{Piece, Plan};
pub use props::Prop;
pub use tile::Tile;

use crate::frame::{Days, Frame, Place};
use crate::globe::{Globe, Ground};
use crate::look::Look;
use crate::origin::Eye;
use crate::settings::Detail;
use crate::system::CurrentSystem;
use crate::work::{Job, Shape, Shared, Work};

/// Tiles begin within the first of these distances from a body's centre, and end beyond the second.
const TILED_RADII: [f64; 2] = [2.0, 2.5];
/// A globe stays until tiles of this zoom are ready, since coarser ones would look worse.
const GLOBE_ZOOM: u32 = 2;
/// Enough jobs to keep the pool busy from one frame to the next, and few enough to change course quickly.
const JOBS_PER_THREAD: usize = 2;
const FEWEST_JOBS: usize = 8;

enum Made {
    Tile(TileId, (DVec3, Shape, Look)),
    Patch((DVec3, Vec<(Prop, Transform)>)),
}

/// The tiles and patches of one body.
pub(crate) struct Tree {
    body: Entity,
    surface: Shared<Surface>,
    plan: Plan,
    planned_at_m: Option<DVec3>,
    planning: Job<Plan>,
    /// How much of the plan's order has been started.
    started: usize,
    /// Each job, and its result while that waits for room in the budget.
    making: Vec<(Piece, Job<Made>, Option<Made>)>,
    /// Each piece's entity, unless it is empty, and how many entities it has in all.
    spawned: HashMap<Piece, Option<(Entity, usize)>>,
    shown: HashSet<TileId>,
    is_shown_stale: bool,
}

pub(crate) fn stream_ground(
    mut trees: Local<HashMap<Entity, Tree>>,
    mut globes: Query<(&mut Globe, Has<Ground>)>,
    (system, detail, eye, days): (Res<CurrentSystem>, Res<Detail>, Res<Eye>, Res<Days>),
    mut work: Work,
) {
    let mut old_trees = std::mem::take(&mut *trees);
    for &(body, ref facts) in &system.members {
        let Ok((mut globe, true)) = globes.get_mut(body) else { continue };
        let eye_m = eye.position_in(facts.frame, *days);
        let is_near = eye_m.length() / facts.radius_m
            < TILED_RADII[usize::from(old_trees.contains_key(&body))];
        globe.is_covered = false;
        if detail.is_changed() {
            work.stay_busy();
        } else if let Some(surface) = globe.surface.clone().filter(|_| is_near) {
            let mut tree = old_trees.remove(&body).unwrap_or_else(|| Tree::new(body, surface));
            tree.replan(eye_m, &detail, &mut work);
            // Before new tiles are spawned, so that each has a frame to reach the GPU before it is shown.
            tree.show(&mut work.commands);
            tree.spawn(facts.frame, &mut work);
            tree.start_jobs(&detail, &mut work);
            globe.is_covered = !tree.shown.is_empty();
            trees.insert(body, tree);
        }
    }
    for (entity, count) in
        old_trees.into_values().flat_map(|tree| tree.spawned.into_values().flatten())
    {
        work.retire(entity, count);
    }
}

impl Tree {
    fn new(body: Entity, surface: Shared<Surface>) -> Self {
        Self {
            body,
            surface,
            plan: default(),
            planned_at_m: None,
            planning: default(),
            started: 0,
            making: Vec::new(),
            spawned: default(),
            shown: default(),
            is_shown_stale: false,
        }
    }

    fn replan(&mut self, eye_m: DVec3, detail: &Detail, work: &mut Work) {
        if let Some(plan) = work.finish(&mut self.planning) {
            self.making.retain(|(piece, ..)| plan.wanted.contains(piece));
            let unwanted = self.spawned.extract_if(|piece, _| !plan.wanted.contains(piece));
            unwanted
                .filter_map(|(_, it)| it)
                .for_each(|(entity, count)| work.retire(entity, count));
            (self.plan, self.started, self.is_shown_stale) = (plan, 0, true);
        }
        let has_strayed =
            self.planned_at_m.is_none_or(|at_m| at_m.distance(eye_m) > self.plan.leash_m);
        if has_strayed && !self.planning.is_running() {
            self.planned_at_m = Some(eye_m);
            let (surface, detail) = (self.surface.clone(), *detail);
            self.planning =
                work.start(|_| async move { Plan::new(&surface.terrain()?, eye_m, &detail) });
        }
    }

    fn entity(&self, tile: TileId) -> Option<Entity> {
        self.spawned.get(&Piece::Tile(tile)).copied().flatten().map(|(entity, _)| entity)
    }

    /// Shows the finest tiles that leave no hole. A tile gives way only to all four of its quarters.
    fn show(&mut self, commands: &mut Commands) {
        if !std::mem::take(&mut self.is_shown_stale) {
            return;
        }
        let is_missing = |piece: &Piece| matches!(*piece, Piece::Tile(tile) if tile.zoom() <= GLOBE_ZOOM && self.entity(tile).is_none());
        if self.shown.is_empty() && self.plan.order.iter().any(is_missing) {
            return;
        }
        let (mut shown, mut open) = (HashSet::new(), Face::ALL.map(TileId::whole).to_vec());
        while let Some(tile) = open.pop() {
            let quarters = tile.children().filter(|_| self.plan.split.contains(&tile));
            match quarters.filter(|quarters| quarters.iter().all(|&it| self.entity(it).is_some())) {
                Some(quarters) => open.extend(quarters),
                None => _ = shown.insert(tile),
            }
        }
        for tile in shown.symmetric_difference(&self.shown) {
            let Some(entity) = self.entity(*tile) else { continue };
            let visibility =
                if shown.contains(tile) { Visibility::Inherited } else { Visibility::Hidden };
            commands.entity(entity).try_insert(visibility);
        }
        self.shown = shown;
    }

    fn spawn(&mut self, frame: Frame, work: &mut Work) {
        self.making.retain_mut(|(piece, job, ready)| {
            *ready = ready.take().or_else(|| work.finish(job));
            let count = match ready {
                // One that failed has been reported, and is not tried again.
                None if !job.is_running() => 0,
                None => return true,
                Some(Made::Tile(..)) => 1,
                Some(Made::Patch((_, props))) => props.len() + usize::from(!props.is_empty()),
            };
            if count > 0 && !work.afford(count) {
                return true;
            }
            let entity = ready.take().filter(|_| count > 0).map(|made| match made {
                Made::Tile(id, (origin_m, shape, look)) => {
                    self.is_shown_stale = true;
                    let (tile, place) =
                        (Tile { body: self.body, id }, Place::new(frame).at(origin_m));
                    work.commands.spawn((tile, place, shape, look, Visibility::Hidden)).id()
                }
                Made::Patch((origin_m, props)) => {
                    let place = Place::new(frame).at(origin_m);
                    work.commands.spawn((place, Visibility::Inherited, Children::spawn(props))).id()
                }
            });
            self.spawned.insert(*piece, entity.map(|entity| (entity, count)));
            false
        });
    }

    fn start_jobs(&mut self, detail: &Detail, work: &mut Work) {
        let most = (JOBS_PER_THREAD * AsyncComputeTaskPool::get().thread_num()).max(FEWEST_JOBS);
        while self.making.len() < most
            && let Some(&piece) = self.plan.order.get(self.started)
        {
            self.started += 1;
            if self.spawned.contains_key(&piece) || self.making.iter().any(|it| it.0 == piece) {
                continue;
            }
            let (surface, detail) = (self.surface.clone(), *detail);
            let job = work.start(|outbox| async move {
                Ok(match piece {
                    Piece::Tile(id) => Made::Tile(id, tile::make(&surface, id, &detail, &outbox)?),
                    Piece::Patch(id, layer) => {
                        Made::Patch(props::make(&surface.terrain()?, id, layer)?)
                    }
                })
            });
            self.making.push((piece, job, None));
        }
    }
}
