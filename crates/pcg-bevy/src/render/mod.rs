//! A material for each [`Look`].

mod materials;

use bevy::asset::{AssetEventSystems, embedded_asset};
use bevy::pbr::{AtmosphereMode, AtmosphereSettings, PbrPlugin};
use bevy::prelude::*;
use materials::{PointsMaterial, SunMaterial};

use crate::look::Look;
use crate::plugin::PcgSystems;
use crate::sky::SkyView;

/// How bright lava, cities and a black hole's disc are, where 1 is white at any exposure.
const GLOW: f32 = 1.5;
/// Bevy's reflectance of water, which is 2% from straight above.
const REFLECTANCE: f32 = 0.35;

pub(crate) fn add_to(app: &mut App) {
    // A server may be built with the same features as its game.
    if !app.is_plugin_added::<PbrPlugin>() {
        return;
    }
    embedded_asset!(app, "points.wgsl");
    embedded_asset!(app, "sun.wgsl");
    app.add_plugins((
        MaterialPlugin::<PointsMaterial>::default(),
        MaterialPlugin::<SunMaterial>::default(),
    ))
    .register_required_components_with::<SkyView, _>(|| AtmosphereSettings {
        // Bevy's default is right only near the ground.
        rendering_method: AtmosphereMode::Raymarched,
        ..default()
    })
    .add_systems(PreUpdate, (dress(standard), dress(sun)).after(PcgSystems::Stream))
    .add_systems(PostUpdate, dress(points).after(PcgSystems::Place).before(AssetEventSystems));
}

type Undressed<'w, 's, M> =
    Query<'w, 's, (Entity, &'static Look, Option<&'static MeshMaterial3d<M>>), Changed<Look>>;

/// A system that keeps one kind of material in step with the looks that need it.
fn dress<M: Material>(
    make: fn(Look) -> Option<M>,
) -> impl Fn(Undressed<M>, ResMut<Assets<M>>, Commands) {
    move |looks, mut materials, mut commands| {
        for (entity, look, worn) in &looks {
            let Some(material) = make(look.clone()) else { continue };
            if let Some(mut old) = worn.and_then(|worn| materials.get_mut(worn)) {
                *old = material;
                continue;
            }
            commands.entity(entity).try_insert(MeshMaterial3d(materials.add(material)));
        }
    }
}

fn standard(look: Look) -> Option<StandardMaterial> {
    let matt = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
    let veil = |map| StandardMaterial {
        base_color_texture: Some(map),
        alpha_mode: AlphaMode::Blend,
        ..matt.clone()
    };
    Some(match look {
        Look::Surface { albedo, normal, roughness, emission } => StandardMaterial {
            base_color_texture: Some(albedo),
            normal_map_texture: Some(normal),
            metallic_roughness_texture: Some(roughness),
            reflectance: REFLECTANCE,
            emissive: if emission.is_some() {
                LinearRgba::rgb(GLOW, GLOW, GLOW)
            } else {
                LinearRgba::BLACK
            },
            emissive_texture: emission,
            ..matt
        },
        Look::Clouds { map, opacity } => {
            StandardMaterial { base_color: Color::WHITE.with_alpha(opacity), ..veil(map) }
        }
        Look::Rings { map, is_glowing } => StandardMaterial {
            base_color: if is_glowing { Color::linear_rgb(GLOW, GLOW, GLOW) } else { Color::WHITE },
            unlit: is_glowing,
            // Sunlight comes through to the side that faces away.
            diffuse_transmission: 0.3,
            double_sided: true,
            cull_mode: None,
            ..veil(map)
        },
        Look::Sun { .. } | Look::Points { .. } => return None,
    })
}

fn sun(look: Look) -> Option<SunMaterial> {
    let Look::Sun { map, limb_darkening: [linear, square], radius_m } = look else { return None };
    Some(SunMaterial { linear, square, radius_m, map })
}

fn points(look: Look) -> Option<PointsMaterial> {
    let Look::Points { nits, left_out } = look else { return None };
    Some(PointsMaterial { left_out: left_out.unwrap_or(Vec3::MAX), nits })
}
