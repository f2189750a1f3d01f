// The air from within: the colour of the sky, haze over the ground, the sun, and clouds overhead.
//
// It is a picture of air of the look's `haze` and sky colour, scattered once, and no measurement.

import { zoomOf } from "../camera.js";
import { EXPOSE, gl, linear, Program, WHOLE_VIEW } from "../gl.js";
import { sunlightOf } from "../globe.js";
import { clamp, dot, mix, rise } from "../vector.js";
import { frameAt } from "./cube.js";
import { grain } from "./grain.js";

/** @import { Json } from "../../core/server.js" */
/** @import { Vector } from "../vector.js" */
/** @import { Flyer } from "./flyer.js" */

/** The height over which the air thins by a factor of e, in radii. Earth's is 0.0013. */
const SCALE_HEIGHT = 0.0016;

/** For any shader that looks through the air. Lengths are in metres from the eye. */
export const AIR = `${EXPOSE}
  uniform vec3 up, sun, sunlight, opticalDepth;
  uniform float radius, height, scaleHeight, hazeShare;

  // Written so that no large numbers cancel.
  float heightAlong(float climb, float far) {
    float q = height * (2.0 * radius + height) + far * (2.0 * (radius + height) * climb + far);
    return q / (radius + sqrt(max(radius * radius + q, 0.0)));
  }
  float density(float h) { return exp(-max(h, 0.0) / scaleHeight); }
  vec3 reddened(float h, float sunHeight, float share) {
    float above = max(sunHeight, 0.0);
    return exp(-opticalDepth * share * density(h) / (above + 0.04 * exp(-11.0 * above)));
  }
  float daytime(float sunHeight) { return pow(rise(-0.26, 0.22, sunHeight), 3.0); }
  vec3 directLight(float h, float sunHeight) { return sunlight * reddened(h, sunHeight, 0.42) * rise(-0.03, 0.03, sunHeight); }
  vec3 skyLight(float sunHeight) {
    return sunlight * (0.035 + 0.5 * (1.0 - exp(-1.3 * opticalDepth - opticalDepth.g))) * daytime(sunHeight) + vec3(0.011, 0.02, 0.05);
  }

  // What the air adds along a ray, and what it lets through.
  void airAlong(vec3 ray, float far, int steps, float thickness, out vec3 glow, out vec3 through) {
    float climb = dot(ray, up), top = 9.0 * scaleHeight, middle = -(radius + height) * climb;
    float half2 = middle * middle + (top - height) * (2.0 * radius + top + height), span = sqrt(max(half2, 0.0));
    float from = max(middle - span, 0.0), path = max(min(middle + span, far) - from, 0.0);
    float facing = dot(ray, sun), toward = pow(0.5 + 0.5 * facing, 3.0);
    glow = vec3(0);
    through = vec3(1);
    for (int part = 0; part < steps; part++) {
      // From within, the air nearby counts most.
      vec2 shares = vec2(part, part + 1) / float(steps);
      shares = mix(shares * shares, shares, step(top, height));
      float at = from + path * 0.5 * (shares.x + shares.y), h = heightAlong(climb, at);
      float sunHeight = ((radius + height) * dot(up, sun) + at * facing) / (radius + h);
      vec3 kept = exp(-opticalDepth * thickness * density(h) * path * (shares.y - shares.x) / scaleHeight);
      glow += through * (1.0 - kept) * reddened(h, sunHeight, mix(0.08, 0.42, toward)) * daytime(sunHeight + 0.06 * toward);
      through *= kept;
    }
    glow *= sunlight * mix(vec3(1), normalize(opticalDepth + 1e-9) * 1.4, 0.22) * (0.56 + 0.16 * toward + 0.3 * pow(max(facing, 0.0), 24.0));
  }`;

const program = new Program(WHOLE_VIEW, `${AIR}
  in vec3 ray;
  uniform sampler2D clouds, grain;
  uniform mat3 face;
  uniform float share, sunRadius, deck, drift, groundHeight;
  out vec4 color;

  // The planet's own map says how much cloud there is, and noise gives it shape.
  vec4 cloudAlong(vec3 to, float climb) {
    float gap = deck - height, middle = (radius + height) * climb;
    if (gap <= 0.0 || climb <= 0.0) return vec4(0);
    float room = gap * (2.0 * radius + deck + height), far = room / (middle + sqrt(middle * middle + room));
    vec3 at = up * (radius + height) + to * far, p = normalize(at);
    vec4 map = textureLod(clouds, vec2(atan(p.x, p.z) / 6.2831853 + 0.5 - drift, acos(p.y) / 3.1415927), 0.0);
    vec2 onDeck = (at * face).yz / (5.0 * scaleHeight) + drift * 40.0;
    vec4 broad = textureLod(grain, onDeck, 0.0);
    float shape = broad.r + 0.22 * (textureLod(grain, onDeck * 4.3, log2(far / gap) - 1.0).r - 0.5);
    float edge = mix(0.74, 0.36, map.a), thick = rise(edge, edge + 0.3, shape), sunHeight = dot(p, sun) + 0.03;
    float cover = rise(edge, edge + 0.13, shape) * min(map.a * 6.0 + 0.35, 1.0) * rise(0.0, 0.12, climb) * min(gap / (0.15 * scaleHeight), 1.0);
    vec3 light = linear(map.rgb) * (directLight(deck, sunHeight) * mix(0.75, 0.3, thick) + 0.8 * skyLight(sunHeight) - 0.008);
    return vec4(max(light, 0.0), cover * mix(0.25, 0.95, daytime(sunHeight)));
  }

  void main() {
    vec3 to = normalize(ray), glow = vec3(0), through = vec3(1);
    float climb = dot(to, up), middle = -(radius + height) * climb;
    float half2 = middle * middle - (height - groundHeight) * (2.0 * radius + height + groundHeight);
    bool isGround = middle > 0.0 && half2 > 0.0;
    if (share > 0.0) airAlong(to, isGround ? middle - sqrt(half2) : 1e12, 8, 1.9, glow, through);
    float away = distance(to, sun), size = max(sunRadius, 0.004);
    float glare = 14.0 * rise(1.08 * size, 0.92 * size, away) + 0.9 * pow(size / max(away, size), 2.6) + 0.04 * exp(-away / (0.05 + size));
    vec3 light = glow * share + (isGround ? 0.0 : glare) * sunlight * pow(through, vec3(0.22));
    vec4 cloud = share > 0.0 && opticalDepth.b > 0.0 ? cloudAlong(to, climb) : vec4(0);
    vec3 shown = exposed(mix(light, mix(cloud.rgb, glow, 0.6 * pow(1.0 - max(climb, 0.0), 6.0)), cloud.a));
    float dither = (fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5) / 255.0;
    float hidden = max(max(0.8 * max(shown.r, max(shown.g, shown.b)), cloud.a), isGround ? share : 0.85 * pow(1.0 - through.g, 4.0));
    color = vec4(shown + dither, hidden);
  }`);

/**
 * @param {Flyer} camera
 * @param {Json} values The look's.
 * @param {Vector} sun
 * @param {number} share How much of it shows, while the globe dissolves.
 */
export function airOver(camera, values, sun, share) {
  const [{ up, radius }, height] = [camera, camera.groundM + camera.altitude];
  const [sky, scaleHeight] = [linear(values["colors.sky"][0]), SCALE_HEIGHT * radius];
  const opticalDepth = sky.map((part) => values.haze * ((0.62 * part) / Math.max(...sky, 0.01) + 0.012));
  // Stars fade as the sky overhead brightens. With no air, only the glare of the ground dims them.
  const overhead = rise(0, 0.02, values.haze * Math.exp(-Math.max(height, 0) / scaleHeight));
  const darkness = 1 - rise(-0.2, -0.02, dot(sun, up)) * mix(0.4 * share, 1, overhead);
  // Seen from high up the haze is as thin as on the globe.
  const hazeShare = mix(0.9, 0.3, rise(0, 3, Math.log(clamp(height / scaleHeight, 1, 1e3))));
  return { darkness, share, uniforms: { up, sun, sunlight: sunlightOf(values), opticalDepth, radius, height, scaleHeight, hazeShare } };
}

/** @typedef {ReturnType<typeof airOver>} Air */

/** @param {Flyer} camera @param {Air} air @param {{ clouds: WebGLTexture, drift: number, sunRadius: number }} sky */
export function drawAir(camera, { uniforms, share }, { clouds, drift, sunRadius }) {
  const deck = Math.max(camera.groundM, 0) + 0.4 * uniforms.scaleHeight;
  const groundHeight = Math.min(camera.groundM, 0) - 0.05 * uniforms.scaleHeight;
  program.use({ ...uniforms, axes: camera.axes.flat(), lens: zoomOf(camera), face: frameAt(camera.up).flat(), clouds, grain: grain(), drift: drift % 1, share, sunRadius, deck, groundHeight });
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}
