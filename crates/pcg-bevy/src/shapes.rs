//! The meshes that a planet's maps are worn by.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

const SEGMENTS: u16 = 128;

/// A sphere for equirectangular maps, with tangents: north is +Y, and the maps' middle faces +Z.
///
/// Bevy's own UV sphere has its poles on Z.
#[must_use]
pub fn globe_mesh(radius: f32) -> Mesh {
    let (columns, rows) = (u32::from(SEGMENTS), u32::from(SEGMENTS / 2));
    // Bevy's starts at +X and goes anticlockwise about its pole.
    let upright = Quat::from_rotation_y(FRAC_PI_2) * Quat::from_rotation_x(-FRAC_PI_2);
    let east = |column: u32| {
        let (sin, cos) = ops::sin_cos(TAU * column as f32 / columns as f32);
        [-cos, 0.0, sin, 1.0]
    };
    let tangents: Vec<[f32; 4]> = (0..=rows).flat_map(|_| (0..=columns).map(east)).collect();
    let sphere = Sphere::new(1.0).mesh().uv(columns, rows).rotated_by(upright);
    sphere.scaled_by(Vec3::splat(radius)).with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, tangents)
}

/// A flat ring round Y, whose U runs from its inner edge to its outer.
pub(crate) fn ring_mesh(radii: [f32; 2]) -> Mesh {
    let spoke =
        |step: u16| Quat::from_rotation_y(TAU * f32::from(step) / f32::from(SEGMENTS)) * Vec3::Z;
    let positions: Vec<Vec3> =
        (0..SEGMENTS).flat_map(|step| radii.map(|it| it * spoke(step))).collect();
    let quad = |step: u16| [0, 1, 3, 0, 3, 2].map(|corner| (2 * step + corner) % (2 * SEGMENTS));
    triangles(Indices::U16((0..SEGMENTS).flat_map(quad).collect()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; positions.len()])
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            [[0.0, 0.5], [1.0, 0.5]].repeat(SEGMENTS.into()),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

/// A mesh with no vertices yet. They stay readable, for picking and colliders.
pub(crate) fn triangles(indices: Indices) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_indices(indices)
}
