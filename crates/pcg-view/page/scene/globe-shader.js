// Traces a planet, its air, clouds and rings, in its own frame and in planet radii. The lighting
// follows that of `preview.png`, so the two agree. With no `eye`, it is seen from far away.

import { CORNER, EXPOSE, Program } from "./gl.js";

export const globeProgram = new Program(
  `${CORNER}
  uniform vec4 frame;
  uniform float extent;
  out vec2 place;
  void main() {
    place = corner() * extent;
    gl_Position = vec4(frame.xy + place * frame.zw, 0, 1);
  }`,
  `in vec2 place;
  uniform sampler2D albedo, normal, roughness, emission, clouds, rings;
  uniform mat3 axes;
  uniform vec3 sun, sunlight, sky, eye;
  uniform vec2 ringRadii, lens, shares;
  uniform float pixel, level, haze, glowByDay, drift, ambient;
  out vec4 color;

  const float PI = 3.14159265;
  ${EXPOSE}
  vec4 over(vec4 top, vec4 under) { return top + under * (1.0 - top.a); }
  vec2 onMap(vec3 p) { return vec2(atan(p.x, p.z) / (2.0 * PI) + 0.5, acos(clamp(p.y, -1.0, 1.0)) / PI); }
  vec4 cloudAt(vec3 p) { return textureLod(clouds, onMap(p) - vec2(drift, 0), level); }

  // Premultiplied, so that it fades to nothing.
  vec4 shown(vec3 light, float cover) { return vec4(exposed(light), 1) * cover; }

  vec4 air(float height, float path) {
    float depth = haze * 0.3 * path, lit = rise(-0.3, 0.45, height);
    vec3 tint = mix(sky, 0.75 * (1.15 - sky), 0.3 * rise(0.22, -0.08, height));
    tint = mix(tint, vec3(1), 0.2 * clamp(depth - 0.3, 0.0, 1.0));
    return vec4(tint * sunlight * lit * lit * (0.6 + 0.35 * height), depth / (1.0 + depth));
  }

  vec4 ringAt(vec3 p, float blur) {
    float width = ringRadii.y - ringRadii.x, across = (length(p) - ringRadii.x) / width;
    if (width <= 0.0 || !(across > 0.0 && across < 1.0)) return vec4(0);
    return textureLod(rings, vec2(across, 0.5), log2(blur / width * float(textureSize(rings, 0).x)));
  }

  vec3 ground(vec3 p, vec3 back) {
    vec2 at = onMap(p);
    vec3 east = normalize(vec3(p.z, 0, -p.x) + 1e-9);
    vec3 bump = normalize(mat3(east, cross(p, east), p) * (textureLod(normal, at, level).rgb * 2.0 - 1.0));
    float height = dot(p, sun), facing = max(dot(p, back), 0.0), reach = -p.y / sun.y;
    float daylight = reach > 0.0 ? 1.0 - 0.85 * ringAt(p + sun * reach, 2.0 * pixel).a : 1.0;
    vec4 cloud = cloudAt(p);
    float shade = cloudAt(normalize(p + sun * 0.012)).a;
    float direct = daylight * rise(-0.04, 0.08 + 0.6 * min(haze, 0.35), height) * (1.0 - 0.55 * shade);
    float slant = max(dot(bump, sun), 0.0);
    float diffuse = mix(slant, slant / (slant + facing + 0.05), 0.45 * clamp(1.0 - haze * 4.0, 0.0, 1.0));
    float spread = pow(max(textureLod(roughness, at, level).r, 0.2) + 0.11, 4.0);
    float halfway = dot(bump, normalize(sun + back)), lobe = halfway * halfway * (spread - 1.0) + 1.0;
    float glint = 0.0045 * spread / (lobe * lobe) * min(slant * 4.0, 1.0);
    vec3 light = linear(textureLod(albedo, at, level).rgb) * (diffuse * direct + ambient) + vec3(1, 0.96, 0.88) * glint * direct;
    light = light * sunlight + linear(textureLod(emission, at, level).rgb) * mix(1.25, glowByDay, rise(-0.1, 0.2, height));
    float cloudLight = max(height + 0.06, 0.0) * rise(-0.1, 0.2, height) * daylight * (0.95 + 0.25 * (cloud.a - shade));
    light = mix(light, linear(cloud.rgb) * sunlight * (cloudLight + ambient), cloud.a * (0.45 + 0.55 * cloud.a));
    vec4 veil = air(height, 0.9 / (facing + 0.1) - 0.6);
    return mix(light, veil.rgb * daylight, veil.a);
  }

  void main() {
    vec3 aim = axes * vec3(place, 0), back = axes[2];
    float reach = 1e9;
    if (eye != vec3(0)) {
      back = -normalize(axes * vec3(place / lens, -1));
      reach = dot(eye, back);
      aim = eye - back * reach;
    }
    float away = length(aim), thin = clamp(1.0 - (away - 1.0) / 0.06, 0.0, 1.0), solid = reach > 0.0 ? shares.x : 0.0;
    vec4 glow = air(dot(aim, sun) / max(away, 1e-6), 9.0 * pow(thin, 5.0));
    color = shown(glow.rgb, pow(glow.a, 0.6));
    float cover = clamp(0.5 + (1.0 - away) / pixel, 0.0, 1.0);
    if (cover * solid > 0.0) color = over(shown(ground(normalize(aim + back * sqrt(max(1.0 - away * away, pixel * 0.25))), back), cover), color);
    color *= solid;

    float depth = -aim.y / back.y;
    vec3 p = aim + back * depth;
    vec4 ring = ringAt(p, max(fwidth(length(p)), 1e-5));
    if (ring.a > 0.0 && depth < reach) {
      float along = min(dot(p, sun), 0.0), lit = rise(0.96, 1.04, dot(p, p) - along * along);
      ring = shown(linear(ring.rgb) * sunlight * (0.004 + 0.68 * lit), pow(ring.a, 0.7) * shares.y);
      color = depth < 0.0 ? over(color, ring) : over(ring, color);
    }
  }`,
);
