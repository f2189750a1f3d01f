// The rocks and plants round the camera, and their shadows.

import { gl, prepareTexture, Program } from "../gl.js";
import { across, angleBetween, axesAbout, clamp, dot, minus, moved, radians, scaled, unit } from "../vector.js";
import { Square } from "./cube.js";
import { LIT, PLACED } from "./ground-shader.js";
import { colorOf, kindOf, verticesOf } from "./shapes.js";
import { viewOf } from "./tiles.js";

/** @import { Json } from "../../core/server.js" */
/** @import { Vector } from "../vector.js" */
/** @import { Flyer } from "./flyer.js" */
/** @import { Want } from "./land.js" */
/** @typedef {{ kind: number, count: number, array: WebGLVertexArrayObject, buffer: WebGLBuffer }} Batch */
/** @typedef {{ origin: Vector, axes: Vector[], reach: number, batches: Batch[] }} Plot The objects of one layer on one tile. */

/** A layer is shown out to this many of its spacings, from plots about this many wide. */
const [REACH, PLOT] = [60, 22];
const FARTHEST_M = 2500;
const MOST_PLOTS = 300;
const SHADOW = { pixels: 2048, reach_m: 110, depth_m: 600 };

const STANDING = `layout(location = 0) in vec4 corner;
  layout(location = 1) in vec4 facing;
  layout(location = 2) in vec4 foot;
  layout(location = 3) in vec4 turn;
  uniform mat3 plot;
  uniform vec3 offset;
  uniform float reach;
  vec3 turned(vec3 it) { return plot * vec3(it.x * turn.x - it.z * turn.y, it.y, it.x * turn.y + it.z * turn.x); }
  // Things grow out of the ground at the edge of sight, so that none pops up.
  vec3 standing() {
    vec3 at = offset + foot.xyz;
    return at + turned(corner.xyz * vec3(turn.z, 1, turn.z)) * foot.w * smoothstep(reach, 0.75 * reach, length(at));
  }`;

const program = new Program(
  `${PLACED} ${STANDING}
  uniform vec3 paint;
  out vec3 normal, albedo;
  void main() {
    normal = turned(facing.xyz);
    albedo = mix(paint * mix(vec3(0.75, 0.8, 0.8), vec3(1.3, 1.15, 1), turn.w), vec3(0.1, 0.07, 0.045), corner.w) * facing.w;
    place(standing(), 1);
  }`,
  `${LIT}
  in vec3 normal, albedo;
  void main() {
    vec3 n = normalize(normal);
    float sunHeight = dot(up, sun);
    vec3 direct = directLight(height, sunHeight) * max(0.85 * dot(n, sun) + 0.15, 0.0) * mix(0.15, 1.0, unshaded(0.002));
    color = vec4(exposed(albedo * (direct + skyLight(sunHeight) * (0.85 + 0.3 * dot(n, up))) * through + glow), 1);
  }`,
);

const caster = new Program(
  `${STANDING}
  uniform mat3 shadowAxes;
  uniform vec3 shadowCentre;
  void main() { gl_Position = vec4((standing() - shadowCentre) * shadowAxes * vec3(1, 1, -1), 1); }`,
  "void main() {}",
);

/** Each shape's corners, which all planets share. @type {Map<number, { buffer: WebGLBuffer, count: number }>} */
const shapes = new Map();
/** @type {{ texture: WebGLTexture, buffer: WebGLFramebuffer } | undefined} */
let shadowMap;

/** @param {number} kind */
function shapeOf(kind) {
  const known = shapes.get(kind);
  if (known) return known;
  const vertices = verticesOf(kind);
  const shape = { buffer: gl.createBuffer(), count: vertices.length / 8 };
  gl.bindBuffer(gl.ARRAY_BUFFER, shape.buffer);
  gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
  shapes.set(kind, shape);
  return shape;
}

/** @param {number} kind @param {Json[]} objects @param {Vector} origin @returns {Batch} */
function batchOf(kind, objects, origin) {
  const [shape, array, buffer] = [shapeOf(kind), gl.createVertexArray(), gl.createBuffer()];
  const numbers = objects.flatMap(({ position_m, size_m, heading_deg: turn }) =>
    [...minus(position_m, origin), size_m, Math.cos(radians(turn)), Math.sin(radians(turn)), 0.8 + 0.45 * ((turn * 7) % 1), (turn * 13) % 1]);
  gl.bindVertexArray(array);
  for (const [at, from] of [shape.buffer, shape.buffer, buffer, buffer].entries()) {
    gl.bindBuffer(gl.ARRAY_BUFFER, from);
    gl.enableVertexAttribArray(at);
    gl.vertexAttribPointer(at, 4, gl.FLOAT, false, 32, 16 * (at & 1));
    gl.vertexAttribDivisor(at, at >> 1);
  }
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.STATIC_DRAW);
  gl.bindVertexArray(null);
  return { kind, count: objects.length, array, buffer };
}

function shadowTarget() {
  if (shadowMap) return shadowMap;
  shadowMap = { texture: gl.createTexture(), buffer: gl.createFramebuffer() };
  prepareTexture(shadowMap.texture, gl.LINEAR, gl.CLAMP_TO_EDGE);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, SHADOW.pixels, SHADOW.pixels);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, shadowMap.buffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, shadowMap.texture, 0);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  return shadowMap;
}

export class Scatter {
  /** In the order of their last use. @type {Map<string, Plot>} */
  held = new Map();
  /** @type {{ plot: Plot, isInView: boolean, distance: number }[]} */
  #near = [];

  /** @param {{ id: string, spacing_m: number }[]} layers @param {Json} values The look's. */
  constructor(layers, values) {
    this.layers = layers;
    this.values = values;
  }

  /** How many objects are on the plots in view. */
  get count() {
    return this.#near.flatMap((it) => (it.isInView ? it.plot.batches : [])).reduce((sum, batch) => sum + batch.count, 0);
  }

  /** @param {Flyer} camera @param {(direction: Vector) => number} heightAt @returns {Want[]} */
  select(camera, heightAt) {
    const [{ up, radius }, isSeen] = [camera, viewOf(camera)];
    this.#near = [];
    const wants = this.layers.flatMap(({ id, spacing_m }) => {
      const reach = Math.min(REACH * spacing_m, FARTHEST_M);
      if (camera.altitude > reach) return [];
      return squaresNear(up, reach / radius, clamp(Math.round(Math.log2((1.6 * radius) / (PLOT * spacing_m))), 0, 24)).flatMap((square) => {
        const [name, origin] = [`${id} ${square.name}`, scaled(square.centre, radius + heightAt(square.centre))];
        const distance = radius * (angleBetween(up, square.centre) - square.reach);
        const [isInView, plot] = [isSeen(origin, 1.3 * square.reach * radius + 30), this.held.get(name)];
        // What is just behind the camera still casts a shadow.
        if (distance > reach || (!isInView && distance > 30)) return [];
        if (!plot) return [{ name, rank: 30 + distance / reach, question: { op: "scatter", tile: square.name, layer: id }, take: (/** @type {Json} */ reply) => this.#hold(name, reply.objects, origin, reach) }];
        this.held.delete(name);
        this.held.set(name, plot);
        this.#near.push({ plot, isInView, distance });
        return [];
      });
    });
    for (const name of [...this.held.keys()].slice(0, Math.max(this.held.size - Math.max(MOST_PLOTS, this.#near.length), 0))) this.#drop(name);
    return wants;
  }

  /** @param {string} name @param {Json[]} objects @param {Vector} origin @param {number} reach */
  #hold(name, objects, origin, reach) {
    const kinds = objects.map((it) => kindOf(it.item));
    const batches = [...new Set(kinds)].map((kind) => batchOf(kind, objects.filter((_, at) => kinds[at] === kind), origin));
    this.held.set(name, { origin, axes: axesAbout(unit(origin)), reach, batches });
  }

  /** Draws the shadows' own picture, and gives the uniforms that read it. @param {Flyer} camera @param {Vector} sun */
  shade(camera, sun) {
    const { texture, buffer } = shadowTarget();
    const casting = this.#near.filter(({ plot, distance }) => distance < 2 * SHADOW.reach_m && plot.batches.length > 0);
    if (casting.length === 0 || dot(sun, camera.up) < 0) return { shadows: texture, shadowAxes: Array(9).fill(0), shadowCentre: [0, 0, 0] };
    const [x, , z] = axesAbout(sun);
    const shadowAxes = [scaled(x, 1 / SHADOW.reach_m), scaled(z, 1 / SHADOW.reach_m), scaled(sun, 1 / SHADOW.depth_m)].flat();
    const shadowCentre = across(camera.level, [0, -camera.altitude, 0.6 * SHADOW.reach_m + camera.altitude]);
    gl.bindFramebuffer(gl.FRAMEBUFFER, buffer);
    gl.viewport(0, 0, SHADOW.pixels, SHADOW.pixels);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    caster.use({ shadowAxes, shadowCentre });
    casting.forEach(({ plot }) => this.#drawPlot(caster, plot, camera.eye));
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    return { shadows: texture, shadowAxes, shadowCentre };
  }

  /** @param {Vector} eye @param {Record<string, number | number[] | WebGLTexture>} uniforms */
  draw(eye, uniforms) {
    const seen = this.#near.filter((it) => it.isInView).sort((a, b) => a.distance - b.distance);
    if (seen.length > 0) program.use(uniforms);
    seen.forEach(({ plot }) => this.#drawPlot(program, plot, eye));
  }

  /** @param {Program} shader @param {Plot} plot @param {Vector} eye */
  #drawPlot(shader, { origin, axes, reach, batches }, eye) {
    shader.set({ plot: axes.flat(), offset: minus(origin, eye), reach });
    for (const { kind, count, array } of batches) {
      shader.set({ paint: colorOf(kind, this.values) });
      gl.bindVertexArray(array);
      gl.drawArraysInstanced(gl.TRIANGLES, 0, shapeOf(kind).count, count);
    }
    gl.bindVertexArray(null);
  }

  /** @param {string} name */
  #drop(name) {
    for (const { array, buffer } of this.held.get(name)?.batches ?? []) {
      gl.deleteVertexArray(array);
      gl.deleteBuffer(buffer);
    }
    this.held.delete(name);
  }

  dispose() {
    [...this.held.keys()].forEach((name) => this.#drop(name));
  }
}

/** @type {Map<number, { key: string, squares: Square[] }>} */
const lastNear = new Map();

/** The tiles of a zoom that may be within an angle of a place, on any face. @param {Vector} up @param {number} angle @param {number} zoom */
function squaresNear(up, angle, zoom) {
  const own = Square.containing(up, zoom);
  const [key, known] = [`${own.name} ${angle}`, lastNear.get(zoom)];
  if (known?.key === key) return known.squares;
  const [[x, , z], step] = [axesAbout(own.centre), 0.6 * own.reach];
  const steps = Math.ceil((angle + own.reach) / step);
  const offsets = Array.from({ length: 2 * steps + 1 }, (_, at) => (at - steps) * step);
  const all = offsets.flatMap((right) => offsets.map((down) => Square.containing(moved(moved(own.centre, x, right), z, down), zoom)));
  const squares = [...new Map(all.map((it) => [it.name, it])).values()];
  lastNear.set(zoom, { key, squares });
  return squares;
}
