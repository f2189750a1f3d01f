// A set of stars, drawn as points.

import { zoomOf } from "./camera.js";
import { gl, pixelRatio, PointBuffer, Program } from "./gl.js";
import { length, minus } from "./vector.js";

/** @import { Lens } from "./camera.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{ centre: Vector, radius: number }} Ball */

/** The numbers for each star in a reply: id, x, y, z, luminosity and colour. */
const STRIDE = 6;
/** How many camera distances from its origin a layer may be drawn before 32 bits would show. */
const REACH = 200;

const program = new Program(
  `layout(location = 0) in vec4 star;
  layout(location = 1) in vec4 tint;
  uniform mat3 axes;
  uniform vec3 eye;
  uniform vec2 lens;
  uniform vec4 within, without;
  uniform float near, gain, least, ratio;
  out vec3 light;
  out float size;
  float inside(vec4 ball) { return 1.0 - smoothstep(0.7, 1.0, distance(star.xyz, ball.xyz) / ball.w); }
  void main() {
    vec3 seen = (star.xyz - eye) * axes;
    float shown = (within.w > 0.0 ? inside(within) : 1.0) * (without.w > 0.0 ? 1.0 - inside(without) : 1.0);
    float bright = gain * star.w * max(min(near / length(seen), 2.5), least);
    gl_Position = shown * bright < 0.004 || seen.z >= 0.0 ? vec4(2, 2, 2, 1) : vec4(seen.xy * lens / -seen.z, 0, 1);
    size = clamp(7.0 * sqrt(bright), 3.0, 30.0);
    gl_PointSize = size * ratio;
    light = tint.rgb * shown * min(bright * 1.5, 1.0 + 0.25 * bright);
  }`,
  `in vec3 light;
  in float size;
  out vec4 color;
  void main() {
    float away = length(gl_PointCoord - 0.5) * 2.0, pixels = away * size * 0.5, core = 0.5 + size * 0.075;
    float halo = 0.3 * smoothstep(3.0, 9.0, size) * pow(max(1.0 - away, 0.0), 2.5);
    color = vec4(light * (exp(-pixels * pixels / (2.0 * core * core)) + halo), 1);
  }`,
);

export class Stars {
  /** @type {PointBuffer | undefined} */
  #points;
  /** @type {Float64Array} */
  #numbers = new Float64Array();
  /** @type {Vector | undefined} */
  #origin;
  /** What it is a sample of, if not the whole galaxy. @type {Ball | undefined} */
  ball;

  /** @param {ArrayBuffer | undefined} reply @param {Ball} [ball] */
  set(reply, ball) {
    if (reply === this.#numbers.buffer) return;
    [this.#numbers, this.#origin, this.ball] = [new Float64Array(reply ?? new ArrayBuffer(0)), undefined, ball];
  }

  get count() {
    return this.#numbers.length / STRIDE;
  }

  /** @param {(position: Vector, id: number, luminosity: number) => void} visit The position is reused. */
  forEach(visit) {
    const [numbers, position] = [this.#numbers, [0, 0, 0]];
    for (let at = 0; at < numbers.length; at += STRIDE) {
      position[0] = numbers[at + 1];
      position[1] = numbers[at + 2];
      position[2] = numbers[at + 3];
      visit(position, numbers[at], numbers[at + 4]);
    }
  }

  /**
   * @param {Lens & { eye: Vector, target: Vector }} camera
   * @param {object} look
   * @param {number} look.gain
   * @param {number} look.near The distance at which a star has its full brightness.
   * @param {number} [look.least] The share of that which the farthest keep.
   * @param {Ball} [look.without] Where a finer sample takes over.
   */
  draw(camera, { gain, near, least = 0, without }) {
    if (this.count === 0) return;
    if (!this.#origin || length(minus(camera.target, this.#origin)) > REACH * near) this.#upload(camera.target);
    const origin = /** @type {Vector} */ (this.#origin);
    const local = (/** @type {Ball | undefined} */ ball) => (ball ? [...minus(ball.centre, origin), ball.radius] : [0, 0, 0, 0]);
    const lens = zoomOf(camera);
    const balls = { within: local(this.ball), without: local(without) };
    program.use({ axes: camera.axes.flat(), eye: minus(camera.eye, origin), lens, near, gain, least, ratio: pixelRatio(), ...balls });
    // Screening never clips, so a crowd of stars keeps its colour.
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_COLOR);
    this.#points?.draw();
  }

  /** Positions are made relative to an origin near the camera before they lose their low bits. @param {Vector} origin */
  #upload(origin) {
    const [from, to] = [this.#numbers, new Float32Array(this.count * 8)];
    for (let at = 0, out = 0; at < from.length; at += STRIDE, out += 8) {
      for (let axis = 0; axis < 3; axis++) {
        to[out + axis] = from[at + 1 + axis] - origin[axis];
        // A point shows less colour than an area does.
        to[out + 4 + axis] = (((from[at + 5] >> (16 - 8 * axis)) & 255) / 255) ** 1.4;
      }
      to[out + 3] = shine(from[at + 4]);
    }
    (this.#points ??= new PointBuffer()).fill(to);
    this.#origin = origin;
  }
}

/** Luminosities span twelve powers of ten, and a screen two. @param {number} luminosity */
export function shine(luminosity) {
  return Math.min(Math.max(luminosity, 1e-4), 1e4) ** 0.2;
}
