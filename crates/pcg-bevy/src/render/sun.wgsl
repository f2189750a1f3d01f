// A sun's surface, darkened towards its limb.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

struct Sun {
    linear: vec3<f32>,
    square: vec3<f32>,
    radius_m: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> sun: Sun;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var map_sampler: sampler;

// From afar a sun dazzles. The eye adapts as it fills the view, until its spots and granules show.
const DIMMEST: f32 = 1.2;
const BRIGHTEST: f32 = 300.0;
const ADAPTED_RADII: f32 = 6.0;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let to_eye = (view.world_position - in.world_position.xyz) / sun.radius_m;
    let slant = 1.0 - saturate(dot(normalize(in.world_normal), normalize(to_eye)));
    let limb = 1.0 - sun.linear * slant - sun.square * slant * slant;
    let dazzle = clamp(dot(to_eye, to_eye) / (ADAPTED_RADII * ADAPTED_RADII), DIMMEST, BRIGHTEST);
    return vec4(textureSample(map, map_sampler, in.uv).rgb * limb * dazzle, 1.0);
}
