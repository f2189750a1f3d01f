//! One tile's mesh and maps.

use bevy::image::ImageAddressMode;
use bevy::math::DVec3;
use bevy::mesh::Indices;
use bevy::prelude::*;
use pcg_core::Seed;
use pcg_surface::{Surface, View};
use pcg_terrain::{Area, Direction, Grid, Sample, Seams, Source, Terrain, TileId, Water};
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
    let vertices = terrain.grid(&Area::tile(id, detail.tile_vertices)?)?;
    // With skirts a tile suits neighbours of any zoom, so it is never made again when they change.
    let ground = terrain.mesh_of(&vertices, Seams::new(0, true))?;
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
    let texels = texels(&grid, &vertices);
    let (size, clamp) = (grid.size(), ImageAddressMode::ClampToEdge);
    let colors = |pixels: Vec<[u8; 4]>| {
        outbox.image(mipmapped(pixels, size, TextureFormat::Rgba8UnormSrgb, clamp))
    };
    // Bevy needs only two channels of these, which saves a third of a tile's memory.
    let numbers = |pixels: Vec<[u8; 2]>| {
        outbox.image(mipmapped(pixels, size, TextureFormat::Rg8Unorm, clamp))
    };
    let map = |color: fn(&Sample) -> [u8; 3]| {
        Vec::from_iter(texels.iter().map(|(sample, _)| opaque(color(sample))))
    };
    let lights =
        map(if grid.cell_m() < FINEST_CITY_LIGHTS_M { Sample::glow } else { |it| it.emission });
    let is_glowing = lights.iter().any(|&light| light != opaque([0; 3]));
    let look = Look::Surface {
        albedo: colors(map(|sample| sample.color)),
        normal: numbers(normal_map(&grid, &texels, id, exaggeration)),
        roughness: numbers(texels.iter().map(|(sample, _)| [sample.roughness; 2]).collect()),
        emission: is_glowing.then(|| colors(lights)),
    };
    Ok((origin_m, outbox.mesh(mesh), look))
}

/// What is at a pixel, and the ground's normal there.
type Texel<'a> = (&'a Sample, [f32; 3]);

/// The pixels of a tile's maps. Its mesh is coarser, so under a cliff the edge of a lake would be
/// painted up the slope. Those pixels take the look of the cliff.
fn texels<'a>(pixels: &'a Grid, vertices: &'a Grid) -> Vec<Texel<'a>> {
    let texel =
        |grid: &'a Grid, at: u32| (&grid.samples()[at as usize], grid.normals()[at as usize]);
    let (size, cells) = (pixels.size(), vertices.size() - 1);
    let choose = |at: u32| {
        let (own, place) = (texel(pixels, at), [at % size, at / size]);
        let is_lifted = |drawn_m: f64| drawn_m - f64::from(own.0.height_m) > pixels.cell_m();
        if !matches!(own.0.water, Water::Lake | Water::Sea)
            || !vertices.height_at(pixels.direction(place[0], place[1])).is_some_and(is_lifted)
        {
            return own;
        }
        let [left, top] = place.map(|index| (index * cells / (size - 1)).min(cells - 1));
        let corners = [0, 1, cells + 1, cells + 2]
            .map(|step| texel(vertices, top * (cells + 1) + left + step));
        corners
            .into_iter()
            .max_by(|one, other| one.0.height_m.total_cmp(&other.0.height_m))
            .unwrap_or(own)
    };
    (0..size * size).map(choose).collect()
}

/// The level direction that is nearest to the right of a tile's face.
fn rightward(id: TileId, up: DVec3) -> DVec3 {
    DVec3::from(id.face().frame()[1]).reject_from_normalized(up).normalize()
}

fn normal_map(grid: &Grid, texels: &[Texel], id: TileId, exaggeration: f64) -> Vec<[u8; 2]> {
    let encode = |(at, &(_, normal)): (u32, &Texel)| {
        let up = DVec3::from(grid.direction(at % grid.size(), at / grid.size()).vector());
        let (normal, right) = (Vec3::from(normal).as_dvec3(), rightward(id, up));
        let local = DVec3::new(
            normal.dot(right),
            normal.dot(up.cross(right)),
            normal.dot(up) / exaggeration,
        );
        (local.normalize().xy() * 127.5 + 128.0).as_u8vec2().into()
    };
    (0..).zip(texels).map(encode).collect()
}
