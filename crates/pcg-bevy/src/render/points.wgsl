// Points of light at infinity, which spread as they do in a camera.

#import bevy_pbr::{forward_io::Vertex, mesh_functions::get_world_from_local, mesh_view_bindings::view}

struct Points {
    left_out: vec3<f32>,
    nits: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> points: Points;

// The peak of a star of magnitude 0, if nothing eased it. One of magnitude 6.5 then just shows.
const GAIN: f32 = 160.0;
// Above white a peak grows as this power of the flux, so that a sun does not fill the sky.
const EASING: f32 = 0.5;
const BRIGHTEST: f32 = 400.0;
// The standard deviation of a core in pixels. Any less, and a star would flicker as it moves.
const CORE: f32 = 0.6;
const HALO_SHARE: f32 = 0.06;
// On taller screens than this, points keep their angle and not their pixels.
const TALLEST: f32 = 1080.0;

struct Spot {
    @builtin(position) position: vec4<f32>,
    @location(0) offset: vec2<f32>,
    @location(1) @interpolate(flat) light: vec3<f32>,
    @location(2) @interpolate(flat) radius: f32,
}

@vertex
fn vertex(in: Vertex) -> Spot {
    let offset_ly = (get_world_from_local(in.instance_index) * vec4(in.position, 1.0)).xyz;
    let distance_ly = max(length(offset_ly), 1e-6);
    let level = GAIN * in.color.a / (distance_ly * distance_ly);
    let peak = min(min(level, pow(max(level, 1.0), EASING)), BRIGHTEST);

    var spot: Spot;
    spot.radius = 2.0 + 2.0 * sqrt(peak);
    spot.offset = in.uv * spot.radius;
    spot.light = in.color.rgb * peak * points.nits * view.exposure;
    let centre = view.clip_from_world * vec4(offset_ly / distance_ly, 0.0);
    let corner = 2.0 * spot.offset * max(1.0, view.viewport.w / TALLEST) / view.viewport.zw;
    // A depth of 0 is infinitely far, so anything solid hides the point.
    spot.position = vec4(centre.xy + corner * centre.w, 0.0, centre.w);
    if centre.w <= 0.0 || all(in.position == points.left_out) {
        spot.position = vec4(2.0, 2.0, 0.0, 1.0);
    }
    return spot;
}

@fragment
fn fragment(spot: Spot) -> @location(0) vec4<f32> {
    let square = dot(spot.offset, spot.offset);
    let edge = saturate(1.0 - square / (spot.radius * spot.radius));
    let spread = exp(-0.5 * square / (CORE * CORE)) + HALO_SHARE * edge * edge / (1.0 + 0.5 * square);
    return vec4(spot.light * spread, 0.0);
}
