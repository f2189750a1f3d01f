//! The moving origin, which keeps the viewer where 32-bit transforms are exact.

use std::collections::HashMap;

use bevy::math::DVec3;
use bevy::prelude::*;
use pcg_astro::constants::LIGHT_YEAR_M;

use crate::error::Errors;
use crate::frame::{Days, Frame, Place};
use crate::system::{CurrentSystem, SYSTEM_REACH_LY};
use crate::world::PcgWorld;

/// How far the viewer may stray from the origin. An `f32` this large moves in steps of 0.06 mm.
const LEASH_M: f64 = 1000.0;
/// Anything further is brought in to this distance, so that the square of its length fits an `f32`.
const FARTHEST_M: f64 = 1e18;

const INVALID: &str = "needs a finite position, and a rotation of length 1";

/// Marks the one entity that the world streams around, and that the origin follows.
///
/// The plugin moves its [`Place`] into the frame of whatever it is near, with no jump.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Place)]
pub struct Viewer;

/// The place that is zero in the scene. Near a planet or moon it is [upright](Place::upright).
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct SceneOrigin(Place);

/// Sent when the origin moves, for whatever has no [`Place`]: `moved.0 * transform` stays where it was.
#[derive(Message, Clone, Copy, Debug)]
pub struct OriginMoved(pub Transform);

/// The viewer's last good place. Nothing streams until there is one.
#[derive(Resource, Clone, Copy, Deref)]
pub(crate) struct Eye(Place);

/// What the plugin last made an entity's `Transform`, to tell the game's changes from its own.
#[derive(Component, Default)]
pub(crate) struct LastTransform(Option<Transform>);

impl SceneOrigin {
    /// A place, in the scene.
    #[must_use]
    pub fn transform_of(&self, place: &Place, days: Days) -> Transform {
        let (place, to_scene) = (place.in_frame(self.frame, days), self.rotation.inverse());
        let position_m = (place.position_m - self.position_m).clamp_length_max(FARTHEST_M);
        Transform::from_translation((to_scene * position_m).as_vec3())
            .with_rotation((to_scene * place.rotation).as_quat())
    }

    /// A transform in the scene, as a place in the origin's frame.
    #[must_use]
    pub fn place_of(&self, transform: &Transform) -> Place {
        let position_m = self.position_m + self.rotation * transform.translation.as_dvec3();
        let rotation = (self.rotation * transform.rotation.as_dquat()).normalize();
        Place { frame: self.frame, position_m, rotation }
    }

    /// The rotation from the galaxy's axes to the scene's.
    #[must_use]
    pub fn galaxy_rotation(&self, days: Days) -> Quat {
        self.transform_of(&Place::default(), days).rotation
    }
}

type Placed<'a> = (&'a mut Place, &'a mut Transform, &'a mut LastTransform, Has<Viewer>);

/// Takes the game's changes to transforms, moves the origin, and writes the transforms back.
///
/// It is one system so that its own changes to a `Place` never look like the game's.
pub(crate) fn place_entities(
    mut entities: Query<Placed, Without<ChildOf>>,
    (mut origin, mut moves): (ResMut<SceneOrigin>, MessageWriter<OriginMoved>),
    (days, mut last_days): (Res<Days>, Local<Days>),
    system: Res<CurrentSystem>,
    mut errors: Errors,
    mut commands: Commands,
) {
    let (mut viewers, mut viewer) = (0, None);
    for (mut place, transform, last, is_viewer) in &mut entities {
        if let Some(last) = last.0.filter(|_| transform.is_changed() && !place.is_changed()) {
            let moved = origin.place_of(&transform).in_frame(place.frame, *last_days);
            if transform.translation != last.translation {
                place.position_m = moved.position_m;
            }
            if transform.rotation != last.rotation {
                place.rotation = moved.rotation;
            }
        }
        if last.0.is_none() && *place == Place::default() {
            // It was given a transform and no place, as a bare `Viewer` is.
            *place = SceneOrigin::default().place_of(&transform);
        }
        if is_viewer {
            (viewers, viewer) = (viewers + 1, Some(place));
        } else if place.is_changed() && !place.is_valid() {
            errors.report(format!("a `Place` {INVALID}"));
        }
    }
    let viewer = match viewer {
        _ if viewers > 1 => Err(format!("{viewers} entities have a `Viewer`; give it to one")),
        Some(place) if !place.is_valid() => Err(format!("the viewer's `Place` {INVALID}")),
        viewer => Ok(viewer),
    };
    let before = *origin;
    if let Some(mut place) = errors.check(viewer).flatten() {
        let reframed = place.in_frame(frame_for(&place, &system, *days), *days);
        place.set_if_neq(reframed);
        commands.insert_resource(Eye(*place));
        if place.frame != origin.frame || place.position_m.distance(origin.position_m) > LEASH_M {
            let new = Place::new(place.frame).at(place.position_m);
            origin.0 = if new.frame.is_turning() { new.upright() } else { new };
            moves.write(OriginMoved(origin.transform_of(&before, *days)));
        }
    }

    let (has_moved, is_later) = (before != *origin, *last_days != *days);
    for (place, mut transform, mut last, _) in &mut entities {
        let is_stale = has_moved || place.is_changed() || is_later && place.frame != origin.frame;
        if is_stale && place.is_valid() {
            *transform = origin.transform_of(&place, *days).with_scale(transform.scale);
            last.0 = Some(*transform);
        }
    }
    *last_days = *days;
}

/// The frame that keeps the viewer's place exact, and its surroundings still.
fn frame_for(place: &Place, system: &CurrentSystem, days: Days) -> Frame {
    let offset_m = place.position_m.length();
    // A viewer that is put on a planet stays with it while the last system is still the current one.
    let is_ours = |frame: &Frame| {
        place.frame.owner().is_none_or(|(id, _)| Some(id) == system.id())
            || place.in_frame(*frame, days).position_m.length() < offset_m
    };
    match system.frame_near(place, days).filter(is_ours) {
        Some(frame) => frame,
        None if offset_m > SYSTEM_REACH_LY * LIGHT_YEAR_M => Frame::at(place.position_ly(days)),
        None => place.frame,
    }
}

/// Keeps places with their planets when a pack or an edit moves those. One whose planet is gone
/// follows its old orbit.
pub(crate) fn refresh_frames(
    world: Res<PcgWorld>,
    mut places: Query<&mut Place>,
    mut system: ResMut<CurrentSystem>,
    (mut origin, eye): (ResMut<SceneOrigin>, Option<ResMut<Eye>>),
) {
    let mut frames = HashMap::new();
    let mut fresh = |old: Frame| {
        let Some((id, member)) = old.owner() else { return old };
        let find = || Frame::of_member(&world.system(id).ok()?, member).ok();
        frames.entry((id, member)).or_insert_with(find).unwrap_or(old)
    };
    for mut place in &mut places {
        let frame = fresh(place.frame);
        place.reborrow().map_unchanged(|place| &mut place.frame).set_if_neq(frame);
    }
    origin.0.frame = fresh(origin.frame);
    if let Some(mut eye) = eye {
        eye.0.frame = fresh(eye.frame);
    }
    let Some(record) = system.id().and_then(|id| world.system(id).ok()) else { return };
    for (_, body) in &mut system.members {
        body.frame = Frame::of_member(&record, body.member).unwrap_or(body.frame);
    }
}

type NewlyNested = (With<Place>, With<ChildOf>, Or<(Added<Place>, Added<ChildOf>)>);

pub(crate) fn report_nested_places(nested: Query<Entity, NewlyNested>, mut errors: Errors) {
    for entity in &nested {
        errors.report(format!(
            "{entity} has a parent, so its `Place` is not used; give that to the root"
        ));
    }
}

impl Eye {
    /// Where the viewer is in a frame.
    pub fn position_in(&self, frame: Frame, days: Days) -> DVec3 {
        self.in_frame(frame, days).position_m
    }
}
