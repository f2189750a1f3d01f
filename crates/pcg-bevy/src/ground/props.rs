//! The rocks and plants of one patch of ground.

use bevy::math::{DQuat, DVec3};
use bevy::prelude::*;
use pcg_terrain::{Area, Placed, Terrain, TileId};

use crate::error::Fallible;
use crate::frame::rotation_of;

/// A rock or plant near the viewer. It has no mesh: give it one in an observer of `Add<Prop>`.
///
/// Its `Transform` stands it upright on the ground, turns it to its heading and scales it to its size.
#[derive(Component, Clone, Debug, PartialEq, Deref)]
#[require(Visibility)]
pub struct Prop(pub Placed);

/// A patch's origin from the planet's centre, and its objects from there.
pub(super) fn make(
    terrain: &Terrain,
    id: TileId,
    layer: usize,
) -> Fallible<(DVec3, Vec<(Prop, Transform)>)> {
    let layer = terrain.scatter_layers().nth(layer).ok_or("a scatter layer has gone")?;
    let objects = terrain.scatter_layer(&Area::tile(id, 2)?, &layer.id)?;
    let origin_m = objects.first().map_or(DVec3::ZERO, |first| first.point.position_m.into());
    let stand = |object: Placed| {
        let heading = DQuat::from_rotation_y(-f64::from(object.heading_deg).to_radians());
        let transform = Transform {
            translation: (DVec3::from(object.point.position_m) - origin_m).as_vec3(),
            rotation: (rotation_of(object.point.direction.axes()) * heading).as_quat(),
            scale: Vec3::splat(object.size_m),
        };
        (Prop(object), transform)
    };
    Ok((origin_m, objects.into_iter().map(stand).collect()))
}
