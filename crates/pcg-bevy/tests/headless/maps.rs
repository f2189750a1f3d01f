use bevy::image::{ImageAddressMode, ImageSampler};
use bevy::math::DVec3;
use bevy::mesh::VertexAttributeValues::{Float32x2, Float32x3, Float32x4};
use bevy::prelude::*;
use pcg_bevy::pcg_surface::{Blueprints, MapKind, Maps, Overrides, Surface, View};
use pcg_bevy::{globe_mesh, height_image, map_image};
use wgpu_types::{Features, TextureSampleType};

fn maps() -> (Surface, Maps) {
    let blueprints = Blueprints::new(crate::game::solar_system().tables()).unwrap();
    let surface =
        Surface::new(&blueprints.typical_style("barren", 1.into(), &Overrides::new()).unwrap());
    let maps = surface.maps(View::equirectangular(100).unwrap());
    (surface, maps)
}

/// A normal map's pixel at a vertex, by the rule of Bevy's shaders.
pub fn mapped_normal(mesh: &Mesh, vertex: usize, pixel: [u8; 2]) -> Vec3 {
    let (Some(Float32x3(normals)), Some(Float32x4(tangents))) =
        (mesh.attribute(Mesh::ATTRIBUTE_NORMAL), mesh.attribute(Mesh::ATTRIBUTE_TANGENT))
    else {
        panic!("it cannot wear a normal map");
    };
    let (normal, tangent) = (Vec3::from(normals[vertex]), Vec4::from(tangents[vertex]));
    let [x, y] = pixel.map(|part| f32::from(part) / 127.5 - 1.0);
    let z = (1.0 - x * x - y * y).max(0.0).sqrt();
    (x * tangent.xyz() + y * tangent.w * normal.cross(tangent.xyz()) + z * normal).normalize()
}

#[test]
fn a_globe_wears_each_pixel_where_the_planet_has_it() {
    let (mesh, view) = (globe_mesh(2.0), View::equirectangular(4096).unwrap());
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let Some(Float32x2(uvs)) = mesh.attribute(Mesh::ATTRIBUTE_UV_0) else {
        panic!("it has no UVs")
    };
    let toward = |column: u32, row: u32| DVec3::from(view.direction(column, row)).as_vec3();
    for (vertex, (&position, [u, v])) in positions.iter().zip(uvs).enumerate() {
        let (column, row) = ((u * 4094.0) as u32, 1 + (v * 2046.0) as u32);
        let here = toward(column, row);
        assert!(Vec3::from(position).distance(2.0 * here) < 0.01, "{u} {v}");
        let (right, up) = (toward(column + 1, row) - here, toward(column, row - 1) - here);
        assert!(mapped_normal(&mesh, vertex, [255, 128]).distance(right.normalize()) < 0.02);
        assert!(mapped_normal(&mesh, vertex, [128, 255]).distance(up.normalize()) < 0.02);
    }
}

#[test]
fn every_map_can_be_filtered_and_wraps_only_east_to_west() {
    let (_, maps) = maps();
    for &kind in MapKind::ALL {
        let image = map_image(&maps, kind);
        let texture = &image.texture_descriptor;
        let sampled_as = texture.format.sample_type(None, Some(Features::empty()));
        assert_eq!(sampled_as, Some(TextureSampleType::Float { filterable: true }));
        assert_eq!(
            texture.format.is_srgb(),
            [MapKind::Albedo, MapKind::Emission, MapKind::Clouds].contains(&kind)
        );
        let ImageSampler::Descriptor(sampler) = &image.sampler else { panic!("it has no sampler") };
        assert_eq!(
            (sampler.address_mode_u, sampler.address_mode_v),
            (ImageAddressMode::Repeat, ImageAddressMode::ClampToEdge)
        );
        let levels =
            (0..texture.mip_level_count).map(|level| texture.mip_level_size(level).unwrap());
        let bytes = levels.map(|size| size.width * size.height).sum::<u32>()
            * texture.format.block_copy_size(None).unwrap();
        assert_eq!(image.data.unwrap().len(), bytes as usize);
    }
}

#[test]
fn a_mipmap_is_the_mean_of_the_level_above() {
    let (_, maps) = maps();
    let (map, bytes) =
        (maps.image(MapKind::Albedo), map_image(&maps, MapKind::Albedo).data.unwrap());
    for (at, pixel) in (0..50 * 25).zip(bytes[100 * 50 * 4..].chunks(4)) {
        let above = [0, 1, 2, 3]
            .map(|corner| map.pixel(2 * (at % 50) + corner % 2, 2 * (at / 50) + corner / 2)[1]);
        assert!(
            (above.map(f32::from).iter().sum::<f32>() / 4.0 - f32::from(pixel[1])).abs() <= 0.5
        );
    }
}

#[test]
fn the_height_image_holds_the_heights() {
    let (surface, maps) = maps();
    let (image, [low, high]) = (height_image(&maps), surface.height_range_m());
    for (at, height_m) in (0..).zip(maps.heights_m()) {
        let share = image.get_color_at(at % 100, at / 100).unwrap().to_linear().red;
        assert!((low + share * (high - low) - height_m).abs() < (high - low) / 2048.0);
    }
}
