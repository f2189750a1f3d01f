// Lights the ground and its water. Positions are in metres from the eye, in the planet's axes.

import { Program } from "../gl.js";
import { AIR } from "./air.js";
import { CELLS, SAMPLES, SIDE } from "./patch.js";

/** For any vertex that stands on the ground: its place on screen, and the air before it. */
export const PLACED = `${AIR}
  uniform mat3 axes;
  uniform vec2 lens;
  uniform float near;
  out vec3 position, glow, through;
  void place(vec3 at, int steps) {
    position = at;
    vec3 seen = at * axes;
    gl_Position = vec4(seen.xy * lens, -seen.z - 2.0 * near, -seen.z);
    airAlong(normalize(at), length(at), steps, hazeShare, glow, through);
  }`;

/** For any fragment of it. */
export const LIT = `${AIR}
  uniform highp sampler2DShadow shadows;
  uniform mat3 shadowAxes;
  uniform vec3 shadowCentre;
  in vec3 position, glow, through;
  out vec4 color;
  // The share of the sun that rocks and plants leave.
  float unshaded(float bias) {
    vec3 at = (position - shadowCentre) * shadowAxes;
    float inside = rise(1.0, 0.8, max(abs(at.x), abs(at.y)));
    if (inside <= 0.0 || abs(at.z) >= 1.0 || shadowAxes[0] == vec3(0)) return 1.0;
    return mix(1.0, textureLod(shadows, vec3(at.xy, -at.z - bias) * 0.5 + 0.5, 0.0), inside);
  }`;

export const groundProgram = new Program(
  `${PLACED}
  layout(location = 0) in vec4 vertex;
  uniform vec3 offset, origin;
  uniform float youth;
  out vec2 within;
  out vec3 zenith;
  void main() {
    within = clamp(vec2(gl_VertexID % ${SIDE}, gl_VertexID / ${SIDE}) - 1.0, 0.0, ${CELLS}.0) / ${CELLS}.0;
    zenith = normalize(origin + vertex.xyz);
    place(offset + vertex.xyz + zenith * vertex.w * youth, 4);
  }`,
  `${LIT}
  in vec2 within;
  in vec3 zenith;
  uniform sampler2D colors, slopes, emission, parentColors, parentSlopes, grain;
  uniform vec3 across, fine, middling, coarse;
  uniform vec2 quarter;
  uniform float youth, glowByDay, groundHeight;

  vec2 texel(vec2 at) { return (at * ${SAMPLES - 1}.0 + 0.5) / ${SAMPLES}.0; }
  // Each grain is bent by the next larger, and fades before it is small enough to be seen to repeat.
  vec4 grainAt(vec3 scale, vec4 larger) {
    vec2 at = scale.xy + within * scale.z;
    return (texture(grain, at + 0.7 * larger.rg * vec2(1, 0.4)) - 0.5) * rise(0.02, 0.003, min(length(dFdx(at)), length(dFdy(at))));
  }

  void main() {
    vec4 paint = texture(colors, texel(within)), slope = texture(slopes, texel(within));
    if (youth > 0.0) {
      // A new tile grows out of its parent.
      paint = mix(paint, texture(parentColors, texel((quarter + within) * 0.5)), youth);
      slope = mix(slope, texture(parentSlopes, texel((quarter + within) * 0.5)), youth);
    }
    vec4 large = grainAt(coarse, vec4(0)), medium = grainAt(middling, large), small = grainAt(fine, medium);
    float far = length(position), sunHeight = dot(zenith, sun);
    vec3 ray = position / far, right = normalize(across - zenith * dot(across, zenith)), down = cross(right, zenith);
    vec3 given = linear(texture(emission, texel(within)).rgb);
    // Lava has a crust, and no shine.
    float wet = rise(0.35, 0.65, paint.a + 0.3 * medium.r) * rise(0.2, 0.02, given.r);
    vec2 bump = mix(0.5 * small.gb + 0.3 * medium.gb + 0.12 * large.gb, 0.2 * small.gb + 0.14 * medium.gb + 0.05 * large.gb, wet);
    vec3 normal = normalize(mix(slope.xyz * 2.0 - 1.0, zenith, wet) - right * bump.x - down * bump.y);
    float mottle = 1.0 + (0.45 * small.r + 0.5 * small.a + 0.35 * medium.r + 0.25 * medium.a + 0.3 * large.r + 0.15 * large.a) * (1.0 - wet) * mix(1.0, 0.3, rise(0.6, 0.85, paint.b));

    vec3 direct = directLight(groundHeight, sunHeight) * unshaded(0.0002);
    // Eyes adapt to snow and pale sand, which would otherwise be a white sheet.
    vec3 albedo = linear(paint.rgb);
    albedo /= 1.0 + albedo.g * rise(1e6, 1e5, height);
    vec3 light = albedo * mottle * (direct * max(dot(normal, sun), 0.0) + skyLight(sunHeight) * (0.6 + 0.4 * dot(normal, zenith)) * mix(1.0, 0.3, rise(3e4, 6e5, far)));
    if (wet > 0.0) {
      vec3 mirrored = reflect(ray, normal), sky, unused;
      mirrored = normalize(mirrored + up * max(0.04 - dot(mirrored, up), 0.0));
      airAlong(mirrored, 1e12, 3, 1.9, sky, unused);
      float shine = 0.03 + 0.65 * pow(1.0 - max(dot(-ray, normal), 0.0), 5.0), sharp = mix(900.0, 60.0, rise(50.0, 2e4, far));
      light = mix(light, sky, shine * wet) + wet * direct * pow(max(dot(normalize(sun - ray), normal), 0.0), sharp) * sharp * 0.003;
    }
    // A city's lights are a glow from afar, and not a glowing street.
    light += given * mix(1.0 + 0.8 * (medium.r + small.r), 1.0, wet) * max(glowByDay, 1.25 * rise(0.1, -0.1, sunHeight) * rise(500.0, 3e4, far));
    color = vec4(exposed(light * through + glow), 1);
  }`,
);
