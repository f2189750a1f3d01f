//! The two materials that Bevy has nothing like.

use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

const POINTS_SHADER: &str = "embedded://pcg_bevy/render/points.wgsl";

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct PointsMaterial {
    #[uniform(0)]
    pub left_out: Vec3,
    #[uniform(0)]
    pub nits: f32,
}

impl Material for PointsMaterial {
    fn vertex_shader() -> ShaderRef {
        POINTS_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        POINTS_SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Add
    }

    /// Sorts the points behind clouds, rings and whatever else is blended.
    fn depth_bias(&self) -> f32 {
        -1e30
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct SunMaterial {
    #[uniform(0)]
    pub linear: Vec3,
    #[uniform(0)]
    pub square: Vec3,
    #[uniform(0)]
    pub radius_m: f32,
    #[texture(1)]
    #[sampler(2)]
    pub map: Handle<Image>,
}

impl Material for SunMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://pcg_bevy/render/sun.wgsl".into()
    }
}
