// A tiling noise, for the texture that is finer than any sample of the ground, and for clouds overhead.

import { gl, prepareTexture } from "../gl.js";
import { mix, rise } from "../vector.js";

const SIDE = 256;
const CELLS = [4, 8, 16, 32, 64];

/** @type {WebGLTexture | undefined} */
let texture;

/** From 0 to 1, and the same for the same number. @param {number} seed */
export const scatterOf = (seed) => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/** @param {number} x @param {number} y @param {number} cells */
function noise(x, y, cells) {
  const [column, row] = [x, y].map((it) => (it * cells) / SIDE);
  const corner = (/** @type {number} */ right, /** @type {number} */ down) => scatterOf(((Math.floor(column) + right) % cells) + 67 * ((Math.floor(row) + down) % cells) + 0.37 * cells);
  const [across, down] = [rise(0, 1, column % 1), rise(0, 1, row % 1)];
  return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down) - 0.5;
}

/** Red is the noise, green and blue its slope, and alpha a speckle. All are about a half. */
export function grain() {
  if (texture) return texture;
  const values = Array.from({ length: SIDE * SIDE }, (_, at) => CELLS.reduce((sum, cells) => sum + noise(at % SIDE, Math.floor(at / SIDE), cells) * (4 / cells) ** 0.65, 0));
  const value = (/** @type {number} */ x, /** @type {number} */ y) => values[((y + SIDE) % SIDE) * SIDE + ((x + SIDE) % SIDE)];
  const bytes = new Uint8ClampedArray(4 * SIDE * SIDE);
  values.forEach((own, at) => {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    const parts = [0.6 * own, 2.2 * (value(x + 1, y) - value(x - 1, y)), 2.2 * (value(x, y + 1) - value(x, y - 1)), scatterOf(at + 0.5) - 0.5];
    bytes.set(parts.map((part) => 255 * (part + 0.5)), 4 * at);
  });
  texture = gl.createTexture();
  fillTexture(texture, SIDE, new Uint8Array(bytes.buffer), gl.REPEAT);
  return texture;
}

/** A square of RGBA that is seen at a slant. @param {WebGLTexture} target @param {number} side @param {Uint8Array} bytes @param {number} [wrap] */
export function fillTexture(target, side, bytes, wrap = gl.CLAMP_TO_EDGE) {
  prepareTexture(target, gl.LINEAR_MIPMAP_LINEAR, wrap, wrap);
  const slanted = gl.getExtension("EXT_texture_filter_anisotropic");
  if (slanted) gl.texParameterf(gl.TEXTURE_2D, slanted.TEXTURE_MAX_ANISOTROPY_EXT, 4);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  gl.generateMipmap(gl.TEXTURE_2D);
}
