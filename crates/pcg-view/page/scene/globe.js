// A planet's maps on the GPU, and drawing them as a lit globe.

import { ask } from "../core/world.js";
import { zoomOf } from "./camera.js";
import { gl, linear, pixelRatio, prepareTexture } from "./gl.js";
import { globeProgram } from "./globe-shader.js";
import { along, length } from "./vector.js";

/** @import { Json } from "../core/server.js" */
/** @import { Lens } from "./camera.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{ values: Json, ring_radii: number[] | null, width: number, pixels: ArrayBuffer }} Surface */

/** The bytes to a pixel of each map, in the order in which they are asked for. */
const CHANNELS = { albedo: 3, normal: 3, roughness: 1, emission: 3, clouds: 4, rings: 4 };

/**
 * @param {Json} of
 * @param {number} width
 * @param {AbortSignal} signal
 * @param {Parameters<typeof ask>[2]} world
 * @returns {Promise<Surface>}
 */
export async function loadSurface(of, width, signal, world) {
  const requests = [{ op: "surface", of }, { op: "pixels", of, width, maps: Object.keys(CHANNELS) }];
  const [described, pixels] = await Promise.all(requests.map((request) => ask(request, signal, world)));
  return { ...described, width, pixels };
}

/** Eyes adapt, so only part of the star's colour shows. @param {Json} values */
export const sunlightOf = (values) => linear(values.star_color).map((part) => 1.3 * (0.76 + 0.24 * part));

/** Lava outshines the day, and city lights do not. @param {Json} values */
export const glowByDayOf = (values) => (values.glow + values.sea_glow > 0 ? 0.85 : 0);

/**
 * @typedef {object} Light
 * @property {Vector} sun Towards the star.
 * @property {number} [drift] How far the clouds have moved, in turns.
 * @property {number} [ambient] The light on the night side.
 */

export class Globe {
  #textures = Object.fromEntries(Object.keys(CHANNELS).map((name) => [name, gl.createTexture()]));
  /** @type {Surface | undefined} */
  #surface;

  /** @param {Surface} surface */
  cloudsOf(surface) {
    if (surface !== this.#surface) this.#upload(surface);
    return this.#textures.clouds;
  }

  /**
   * Draws it as a disc, from far away.
   * @param {Lens} lens
   * @param {Surface} surface
   * @param {Light & { at: number[], radius: number, axes: Vector[] }} pose Its centre and radius in pixels, and its own axes.
   */
  draw({ width, height, axes: view }, surface, { at: [x, y], radius, axes, ...light }) {
    const pixel = 1 / (radius * pixelRatio());
    this.#trace(surface, { ...light, sun: along(axes, light.sun) }, pixel, {
      frame: [(2 * x) / width - 1, 1 - (2 * y) / height, (2 * radius) / width, (2 * radius) / height],
      extent: Math.max(surface.ring_radii?.[1] ?? 0, 1.06) + pixel,
      axes: view.flatMap((it) => along(axes, it)),
      eye: [0, 0, 0],
      shares: [1, 1],
      pixel,
    });
  }

  /**
   * Draws it in perspective. All is in its own frame.
   * @param {Lens} lens
   * @param {Surface} surface
   * @param {Light & { eye: Vector, shares: number[] }} pose The eye in radii, and how much the globe and its rings show.
   */
  drawFrom(lens, surface, { eye, shares, ...light }) {
    const [away, pixels] = [length(eye), lens.focal * pixelRatio()];
    const pixel = Math.sqrt(Math.max(away * away - 1, 1e-6)) / pixels;
    this.#trace(surface, light, (away - 1) / pixels, { frame: [0, 0, 1, 1], extent: 1, axes: lens.axes.flat(), lens: zoomOf(lens), eye, shares, pixel });
  }

  /** @param {Surface} surface @param {Light} light @param {number} finest The radii that a pixel spans. @param {Record<string, number | number[]>} view */
  #trace(surface, { sun, drift = 0, ambient = 0.005 }, finest, view) {
    if (surface !== this.#surface) this.#upload(surface);
    const { values, ring_radii: rings } = surface;
    globeProgram.use({
      ...this.#textures,
      ...view,
      sun,
      sunlight: sunlightOf(values),
      sky: linear(values["colors.sky"][0]),
      ringRadii: rings ?? [0, 0],
      level: Math.log2(Math.max((surface.width * finest) / (2 * Math.PI), 1)),
      haze: values.haze,
      glowByDay: glowByDayOf(values),
      drift: drift % 1,
      ambient,
    });
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  /** @param {Surface} surface */
  #upload(surface) {
    this.#surface = surface;
    const { width, pixels } = surface;
    let offset = 0;
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    for (const [name, channels] of Object.entries(CHANNELS)) {
      const isStrip = name === "rings";
      const height = isStrip ? 1 : width / 2;
      const [inner, format] = channels === 1 ? [gl.R8, gl.RED] : channels === 3 ? [gl.RGB8, gl.RGB] : [gl.RGBA8, gl.RGBA];
      prepareTexture(this.#textures[name], gl.LINEAR_MIPMAP_LINEAR, isStrip ? gl.CLAMP_TO_EDGE : gl.REPEAT);
      gl.texImage2D(gl.TEXTURE_2D, 0, inner, width, height, 0, format, gl.UNSIGNED_BYTE, new Uint8Array(pixels, offset));
      gl.generateMipmap(gl.TEXTURE_2D);
      offset += width * height * channels;
    }
  }
}
