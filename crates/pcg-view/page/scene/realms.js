// Territory and lanes, over the map of the galaxy.

import { zoomOf } from "./camera.js";
import { gl, linear, pixelRatio, PointBuffer, Program } from "./gl.js";

/** @import { Camera } from "./camera.js" */

const PLACED = `layout(location = 0) in vec4 place;
  layout(location = 1) in vec4 tint;
  uniform mat3 axes;
  uniform vec3 eye;
  uniform vec2 lens;
  uniform float size, opacity, near;
  out vec4 shade;
  void main() {
    vec3 seen = (place.xyz - eye) * axes;
    gl_Position = vec4(seen.xy * lens, -seen.z - 0.002 * near, -seen.z);
    gl_PointSize = clamp(size / -seen.z, 2.0, 60.0);
    shade = vec4(tint.rgb, 1) * opacity * (1.0 - smoothstep(1.3, 3.0, length(seen) / near));
  }`;
const patches = new Program(PLACED, `in vec4 shade;
  out vec4 color;
  void main() { color = shade * (1.0 - smoothstep(0.2, 1.0, length(gl_PointCoord * 2.0 - 1.0))); }`);
const lines = new Program(PLACED, "in vec4 shade; out vec4 color; void main() { color = shade; }");

/** @type {Map<Program, { points: PointBuffer, reply?: ArrayBuffer }>} */
const uploaded = new Map();

/** @param {Program} program @param {Camera} camera @param {ArrayBuffer} reply @param {number} stride @param {(last: number) => number[]} tintOf */
function prepared(program, camera, reply, stride, tintOf) {
  const own = uploaded.get(program) ?? { points: new PointBuffer() };
  if (own.reply !== reply) {
    const numbers = new Float64Array(reply);
    const packed = new Float32Array((numbers.length / stride) * 8);
    for (let at = 0, out = 0; at < numbers.length; at += stride, out += 8) {
      packed.set(numbers.subarray(at, at + 3), out);
      packed.set(tintOf(numbers[at + stride - 1]), out + 4);
    }
    own.points.fill(packed);
    uploaded.set(program, { ...own, reply });
  }
  program.use({ axes: camera.axes.flat(), eye: camera.eye, lens: zoomOf(camera), near: camera.distance });
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return own.points;
}

/** @param {Camera} camera @param {ArrayBuffer} reply @param {number} radius The galaxy's. @param {(faction: number) => string} colorOf */
export function drawTerritory(camera, reply, radius, colorOf) {
  const points = prepared(patches, camera, reply, 4, (faction) => linear(colorOf(faction)).map((part) => 0.6 * part ** 0.6));
  // Each star tints about its own share of the map.
  const spacing = (1.8 * radius) / Math.sqrt(reply.byteLength / 32 + 1);
  patches.set({ size: 2.6 * spacing * camera.focal * pixelRatio(), opacity: 0.14 });
  points.draw();
}

/** @param {Camera} camera @param {ArrayBuffer} reply */
export function drawLanes(camera, reply) {
  const points = prepared(lines, camera, reply, 3, () => [0.62, 0.72, 0.92]);
  lines.set({ size: 1, opacity: 0.42 });
  points.draw(gl.LINES);
}
