// One tile of the ground on the GPU: a mesh of its surface, with finer pictures of its colour and slope.

import { gl } from "../gl.js";
import { across, clamp, mix, scaled } from "../vector.js";
import { FACES } from "./cube.js";
import { fillTexture } from "./grain.js";

/** @import { Square } from "./cube.js" */

export const SAMPLES = 129;
export const LAYERS = ["height", "water_depth", "normal", "color", "emission"];
/** The mesh has every second sample, and a skirt round them that hides the cracks between zooms. */
export const CELLS = 64;
export const SIDE = CELLS + 3;
/** Where the ground is smooth, the mesh leaves vertices out. */
export const STRIDES = [1, 2, 4];

/** @type {{ buffer: WebGLBuffer, ranges: number[][][] } | undefined} */
let indices;

/** The triangles that all tiles share: for each stride, the first index and the count of each quarter. */
function sharedIndices() {
  if (indices) return indices;
  /** @type {number[]} */
  const all = [];
  const ranges = STRIDES.map((stride) => {
    const half = Array.from({ length: CELLS / 2 / stride + 1 }, (_, at) => 1 + at * stride);
    const lines = [[0, ...half], [...half.map((it) => it + CELLS / 2), SIDE - 1]];
    return [0, 1, 2, 3].map((quarter) => {
      const [first, columns, rows] = [all.length, lines[quarter & 1], lines[quarter >> 1]];
      rows.slice(1).forEach((bottom, row) => columns.slice(1).forEach((right, column) => {
        const [top, left] = [rows[row] * SIDE, columns[column]];
        all.push(top + left, bottom * SIDE + left, bottom * SIDE + right, top + left, bottom * SIDE + right, top + right);
      }));
      return [first, all.length - first];
    });
  });
  indices = { buffer: gl.createBuffer(), ranges };
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.buffer);
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(all), gl.STATIC_DRAW);
  return indices;
}

/** @param {Square} square @param {number} column @param {number} row @param {number[]} out Receives the direction to that sample. */
function aim({ face, place, zoom }, column, row, out) {
  const [[centre, right, down], width] = [FACES[face], 2 ** (1 - zoom)];
  const [x, y] = [(place[0] + column / (SAMPLES - 1)) * width - 1, (place[1] + row / (SAMPLES - 1)) * width - 1];
  const scale = 1 / Math.sqrt(1 + x * x + y * y);
  for (let axis = 0; axis < 3; axis++) out[axis] = (centre[axis] + right[axis] * x + down[axis] * y) * scale;
}

export class Patch {
  /** The height of what is seen from above, at each vertex. */
  heights = new Float32Array((CELLS + 1) ** 2);
  #array = gl.createVertexArray();
  #buffer = gl.createBuffer();
  color = gl.createTexture();
  slope = gl.createTexture();
  /** Most tiles give no light. @type {WebGLTexture | undefined} */
  emission;
  born = performance.now();

  /** @param {Square} square @param {ArrayBuffer} reply Its `LAYERS`. @param {number} radius @param {Patch} [parent] */
  constructor(square, reply, radius, parent) {
    const count = SAMPLES * SAMPLES;
    const [floats, bytes] = [new Float32Array(reply, 0, 5 * count), new Uint8Array(reply, 20 * count)];
    for (let row = 0; row <= CELLS; row++) {
      for (let column = 0; column <= CELLS; column++) {
        const at = 2 * (row * SAMPLES + column);
        this.heights[row * (CELLS + 1) + column] = floats[at] + floats[count + at];
      }
    }
    this.low = this.heights.reduce((a, b) => Math.min(a, b));
    this.high = this.heights.reduce((a, b) => Math.max(a, b));
    this.width = square.reach * Math.SQRT2 * radius;
    this.origin = scaled(square.centre, radius + this.heightAt(0.5, 0.5));
    /** For each stride, how far its mesh is from the ground, in metres. */
    this.errors = STRIDES.map((stride) => this.#error(stride) + ((this.width * stride) / CELLS) ** 2 / (4 * radius));
    this.across = across(FACES[square.face], [0, 1, 0]);
    this.#paint(square, floats, bytes);
    this.#shape(square, radius, parent);
  }

  /** @param {number} right @param {number} down From 0 to 1. */
  heightAt(right, down) {
    const [x, y] = [right * CELLS, down * CELLS];
    const [column, row] = [Math.min(Math.floor(x), CELLS - 1), Math.min(Math.floor(y), CELLS - 1)];
    const [at, { heights }] = [row * (CELLS + 1) + column, this];
    return mix(mix(heights[at], heights[at + 1], x - column), mix(heights[at + CELLS + 1], heights[at + CELLS + 2], x - column), y - row);
  }

  /** @param {number} stride */
  #error(stride) {
    const [{ heights }, half, side] = [this, stride >> 1, CELLS + 1];
    let most = 0;
    for (let row = half; row < CELLS && half > 0; row += stride) {
      for (let column = half; column < CELLS; column += stride) {
        const at = row * side + column;
        most = Math.max(most, Math.abs(heights[at] - (heights[at - half * (side + 1)] + heights[at + half * (side + 1)]) / 2));
      }
    }
    return most;
  }

  /** @param {Square} square @param {Float32Array} floats @param {Uint8Array} bytes */
  #paint(square, floats, bytes) {
    const count = SAMPLES * SAMPLES;
    const [colors, slopes, up] = [bytes.slice(0, 4 * count), new Uint8Array(4 * count), [0, 0, 0]];
    // Wide tiles are all but level, so their slopes are steepened, as the globe's are.
    const relief = clamp((this.width / 12_000) ** 0.5, 1, 16);
    for (let at = 0; at < count; at++) {
      aim(square, at % SAMPLES, Math.floor(at / SAMPLES), up);
      const [normal, isWet] = [2 * count + 3 * at, floats[count + at] > 0];
      const lean = isWet ? 0 : relief;
      const [x, y, z] = [up[0] + (floats[normal] - up[0]) * lean, up[1] + (floats[normal + 1] - up[1]) * lean, up[2] + (floats[normal + 2] - up[2]) * lean];
      const scale = 127.5 / Math.sqrt(x * x + y * y + z * z);
      slopes[4 * at] = 128 + x * scale - 0.001;
      slopes[4 * at + 1] = 128 + y * scale - 0.001;
      slopes[4 * at + 2] = 128 + z * scale - 0.001;
      slopes[4 * at + 3] = colors[4 * at + 3];
      colors[4 * at + 3] = isWet ? 255 : 0;
    }
    fillTexture(this.color, SAMPLES, colors);
    fillTexture(this.slope, SAMPLES, slopes);
    const light = bytes.subarray(4 * count);
    if (light.some((byte, at) => at % 4 < 3 && byte > 0)) fillTexture((this.emission = gl.createTexture()), SAMPLES, light);
  }

  /** Each vertex has its place from the origin, and how far above it the parent's ground was. @param {Square} square @param {number} radius @param {Patch} [parent] */
  #shape(square, radius, parent) {
    const [vertices, up, skirt] = [new Float32Array(4 * SIDE * SIDE), [0, 0, 0], Math.min(this.width / 16, 0.1 * radius)];
    for (let at = 0; at < SIDE * SIDE; at++) {
      const [x, y] = [(at % SIDE) - 1, Math.floor(at / SIDE) - 1];
      const [column, row] = [clamp(x, 0, CELLS), clamp(y, 0, CELLS)];
      const height = this.heights[row * (CELLS + 1) + column];
      aim(square, 2 * column, 2 * row, up);
      for (let axis = 0; axis < 3; axis++) vertices[4 * at + axis] = up[axis] * (radius + height - (x === column && y === row ? 0 : skirt)) - this.origin[axis];
      vertices[4 * at + 3] = parent ? parent.heightAt(((square.place[0] & 1) + column / CELLS) / 2, ((square.place[1] & 1) + row / CELLS) / 2) - height : 0;
    }
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, sharedIndices().buffer);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.bindVertexArray(null);
  }

  /** @param {number} level Which of the `STRIDES`. @param {number[]} quarters */
  draw(level, quarters) {
    gl.bindVertexArray(this.#array);
    for (const quarter of quarters) {
      const [first, count] = sharedIndices().ranges[level][quarter];
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_SHORT, 2 * first);
    }
    gl.bindVertexArray(null);
  }

  dispose() {
    gl.deleteVertexArray(this.#array);
    gl.deleteBuffer(this.#buffer);
    [this.color, this.slope, this.emission ?? null].forEach((texture) => gl.deleteTexture(texture));
  }
}
