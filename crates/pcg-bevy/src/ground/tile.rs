//! One tile's mesh and maps.

use bevy::image::ImageAddressMode;
use bevy::math::DVec3;
use bevy::mesh::Indices;
use bevy::prelude::*;
use pcg_core::Seed;
use pcg_surface::{Surface, View};
use pcg_terrain::{Area, Direction, Grid, Sample, Seams, Source, Terrain, TileId};
use wgpu_types::TextureFormat;

use crate::error::Fallible;
use crate::look::Look;
use crate::settings::Detail;
use crate::shapes::triangles;
use crate::textures::{mipmapped, opaque};
use crate::work::{Outbox, Shape};

/// In finer maps than this a city would be a glowing field, so only lava gives light.
const FINEST_CITY_LIGHTS_M: f64 = 1000.0;

/// A square of a planet's ground. The visible ones cover the planet exactly once.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// The entity of its [`Body`](crate::Body). It is not its parent, whose transform would round it.
    pub body: Entity,
    /// Which square it is.
    pub id: TileId,
}

/// The ground as it is seen, with the surface of any water in place of its bed.
pub(super) fn seen_from_above(terrain: Terrain) -> Terrain {
    Terrain::new(Waterline(terrain))
}

struct Waterline(Terrain);

impl Source for Waterline {
    fn radius_m(&self) -> f64 {
        self.0.radius_m()
    }

    fn seed(&self) -> Seed {
        self.0.source().seed()
    }

    fn height_range_m(&self) -> [f32; 2] {
        self.0.source().height_range_m()
    }

    fn sample(&self, directions: &[Direction], spacing_m: f64, samples: &mut Vec<Sample>) {
        let first = samples.len();
        self.0.source().sample(directions, spacing_m, samples);
        samples[first..].iter_mut().for_each(|sample| sample.height_m = sample.surface_m());
    }
}

/// A tile's origin from the planet's centre, its mesh and its maps.
pub(super) fn make(
    surface: &Surface,
    id: TileId,
    detail: &Detail,
    outbox: &Outbox,
) -> Fallible<(DVec3, Shape, Look)> {
    let terrain = seen_from_above(surface.terrain()?);
    // With skirts a tile suits neighbours of any zoom, so it is never made again when they change.
    let ground = terrain.mesh(id, detail.tile_vertices, Seams::new(0, true))?;
    let origin_m = DVec3::from(ground.origin_m);

    // Vertices have the sphere's normals. The slopes are all in the normal map, which is finer.
    let ups: Vec<DVec3> = ground
        .positions
        .iter()
        .map(|&at| (origin_m + Vec3::from(at).as_dvec3()).normalize())
        .collect();
    let normals: Vec<Vec3> = ups.iter().map(|up| up.as_vec3()).collect();
    let tangents: Vec<Vec4> =
        ups.iter().map(|&up| rightward(id, up).as_vec3().extend(1.0)).collect();
    // The outer samples lie on the tile's edge, which must therefore cross the middles of their pixels.
    let pixels = detail.tile_pixels as f32;
    let uvs: Vec<Vec2> =
        ground.uvs.iter().map(|&uv| (0.5 + Vec2::from(uv) * (pixels - 1.0)) / pixels).collect();
    let mesh = triangles(Indices::U16(
        ground.triangles.as_flattened().iter().map(|&at| at as u16).collect(),
    ))
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, ground.positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
    .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, tangents)
    .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs);

    let grid = terrain.grid(&Area::tile(id, detail.tile_pixels)?)?;
    let exaggeration =
        surface.exaggeration(View::tile(id.face(), id.zoom(), id.place(), grid.size())?);
    let image = |pixels, format| {
        outbox.image(mipmapped(pixels, grid.size(), format, ImageAddressMode::ClampToEdge))
    };
    let map = |color: fn(&Sample) -> [u8; 3]| {
        Vec::from_iter(grid.samples().iter().map(color).map(opaque))
    };
    let lights =
        map(if grid.cell_m() < FINEST_CITY_LIGHTS_M { Sample::glow } else { |it| it.emission });
    let is_glowing = lights.iter().any(|&light| light != opaque([0; 3]));
    let look = Look::Surface {
        albedo: image(map(|sample| sample.color), TextureFormat::Rgba8UnormSrgb),
        normal: image(normal_map(&grid, id, exaggeration), TextureFormat::Rgba8Unorm),
        roughness: image(map(|sample| [sample.roughness; 3]), TextureFormat::Rgba8Unorm),
        emission: is_glowing.then(|| image(lights, TextureFormat::Rgba8UnormSrgb)),
    };
    Ok((origin_m, outbox.mesh(mesh), look))
}

/// The level direction that is nearest to the right of a tile's face.
fn rightward(id: TileId, up: DVec3) -> DVec3 {
    DVec3::from(id.face().frame()[1]).reject_from_normalized(up).normalize()
}

fn normal_map(grid: &Grid, id: TileId, exaggeration: f64) -> Vec<[u8; 4]> {
    let encode = |(at, &normal): (u32, &[f32; 3])| {
        let up = DVec3::from(grid.direction(at % grid.size(), at / grid.size()).vector());
        let (normal, right) = (Vec3::from(normal).as_dvec3(), rightward(id, up));
        let local = DVec3::new(
            normal.dot(right),
            normal.dot(up.cross(right)),
            normal.dot(up) / exaggeration,
        );
        opaque((local.normalize() * 127.5 + 128.0).as_u8vec3().into())
    };
    (0..).zip(grid.normals()).map(encode).collect()
}
