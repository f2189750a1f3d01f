// The ground of one planet: fetches what the camera needs, a little at a time, and draws it.

import { byId } from "../../core/dom.js";
import { messageOf } from "../../core/format.js";
import { busyWith, redraw } from "../../core/frame.js";
import { tell } from "../../core/notes.js";
import { prefersStillness, zoomOf } from "../camera.js";
import { gl } from "../gl.js";
import { glowByDayOf } from "../globe.js";
import { clamp, minus } from "../vector.js";
import { EYE_M } from "./flyer.js";
import { fillTexture, grain } from "./grain.js";
import { groundProgram } from "./ground-shader.js";
import { Scatter } from "./scatter.js";
import { Tiles } from "./tiles.js";

/** @import { Json } from "../../core/server.js" */
/** @import { Air } from "./air.js" */
/** @import { Flyer } from "./flyer.js" */
/** @import { Shown } from "./tiles.js" */
/** @typedef {{ name: string, rank: number, question: Json, take: (reply: Json) => void }} Want The lowest rank is asked for first. */

/** Few enough that a turn of the head is heeded at once, and that other requests get their turn. */
const MOST_AT_ONCE = 2;
const GROWING_MS = 350;
/** With reduced motion, the picture changes this seldom while tiles arrive. */
const STILL_MS = 2500;
/** A mesh may be this many pixels from the true ground. */
const MOST_ERROR_PIXELS = 2.5;
/** The widths, in metres, over which the three grains of the ground repeat. */
const GRAINS_M = { fine: 6, middling: 70, coarse: 1500 };

/** @type {WebGLTexture | undefined} */
let dark;

export class Land {
  /** Asks the server about this ground. @type {(question: Json, signal: AbortSignal) => Promise<Json>} */
  ask = () => Promise.reject(new Error("no planet has been named"));
  /** How many tiles and plots are still to come. */
  waiting = 0;
  #controller = new AbortController();
  /** @type {{ tiles: Tiles, scatter: Scatter } | undefined} */
  #parts;
  /** @type {Shown[]} */
  #shown = [];
  /** @type {Want[]} */
  #wants = [];
  /** @type {Set<string>} */
  #asked = new Set();
  #hasFailed = false;
  #drawn = 0;
  /** @type {((value: unknown) => void) | undefined} */
  #finish;

  /** @param {Json} values The look's. */
  constructor(values) {
    this.values = values;
  }

  /** Sets the camera on the ground, and says whether anything is still moving. @param {Flyer} camera @param {number} seconds */
  prepare(camera, seconds) {
    const gap = (this.#parts?.tiles.heightAt(camera.up) ?? camera.groundM) - camera.groundM;
    // It follows the ground softly, but is never inside it.
    const isSoft = !prefersStillness && Math.abs(gap) > 0.001 * camera.altitude && !camera.isWalking;
    camera.groundM += isSoft ? Math.max(gap * Math.min(4 * seconds, 1), gap - camera.altitude + EYE_M) : gap;
    this.#fetch(camera);
    return isSoft || this.#shown.some(({ patch }) => youthOf(patch) > 0);
  }

  /** @param {Flyer} camera */
  #fetch(camera) {
    const describe = { name: "describe", rank: 0, question: { op: "describe" }, take: (/** @type {Json} */ it) =>
      (this.#parts = { tiles: new Tiles(it.radius_m, it.height_range_m), scatter: new Scatter(it.scatter_layers, this.values) }) };
    this.#wants = [describe];
    if (this.#parts) {
      const { tiles, scatter } = this.#parts;
      const { shown, wants } = tiles.select(camera);
      [this.#shown, this.#wants] = [shown, [...wants, ...scatter.select(camera, (it) => tiles.heightAt(it))]];
      Object.assign(byId("marks").dataset, { tiles: tiles.held.size, height: camera.groundM, zoom: shown[0]?.tile.square.zoom ?? 0, objects: scatter.count });
    }
    const next = this.#hasFailed ? [] : this.#wants.filter((it) => !this.#asked.has(it.name)).sort((a, b) => a.rank - b.rank);
    next.slice(0, MOST_AT_ONCE - this.#asked.size).forEach((want) => void this.#get(want, camera));
    this.waiting = this.#asked.size && this.#wants.length;
    if (this.#asked.size === 0) this.#rest();
    else if (!this.#finish) void busyWith(new Promise((resolve) => (this.#finish = resolve)));
  }

  /** @param {Want} want @param {Flyer} camera */
  async #get({ name, question, take }, camera) {
    const { signal } = this.#controller;
    this.#asked.add(name);
    try {
      const reply = await this.ask(question, signal);
      if (!signal.aborted) take(reply);
    } catch (error) {
      this.#hasFailed = true;
      if (!signal.aborted) tell(`The ground cannot be made: ${messageOf(error)}`, true);
    }
    this.#asked.delete(name);
    if (signal.aborted) return;
    // The next is asked for without waiting for a frame, which may be slow.
    this.prepare(camera, 0);
    if (!prefersStillness || performance.now() - this.#drawn > STILL_MS) redraw();
  }

  #rest() {
    this.#finish?.(undefined);
    this.#finish = undefined;
  }

  /** @param {Flyer} camera @param {Air} air */
  draw(camera, air) {
    this.#drawn = performance.now();
    if (!this.#parts) return;
    if (!dark) fillTexture((dark = gl.createTexture()), 1, new Uint8Array(4));
    const { eye, focal, radius } = camera;
    gl.disable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);
    const view = { ...air.uniforms, axes: camera.axes.flat(), lens: zoomOf(camera), near: Math.max(0.3, 0.05 * camera.altitude) };
    const uniforms = { ...view, ...this.#parts.scatter.shade(camera, air.uniforms.sun) };
    this.#parts.scatter.draw(eye, uniforms);
    gl.enable(gl.CULL_FACE);
    groundProgram.use({ ...uniforms, grain: grain(), glowByDay: glowByDayOf(this.values) });
    for (const { tile: { square, parent }, patch, quarters, distance } of this.#shown) {
      const elder = parent?.patch ?? patch;
      const grains = Object.entries(GRAINS_M).map(([name, metres]) => {
        // A whole number of repeats spans a face, so that neighbours of any zoom meet.
        const repeats = 2 ** (Math.round(Math.log2((1.6 * radius) / metres)) - square.zoom);
        return [name, [...square.place.map((it) => (it * repeats) % 1), Math.min(repeats, 4096)]];
      });
      groundProgram.set({
        ...Object.fromEntries(grains),
        offset: minus(patch.origin, eye),
        origin: patch.origin,
        across: patch.across,
        groundHeight: camera.groundM,
        youth: elder === patch ? 0 : youthOf(patch),
        quarter: square.place.map((it) => it & 1),
        colors: patch.color,
        slopes: patch.slope,
        emission: patch.emission ?? dark,
        parentColors: elder.color,
        parentSlopes: elder.slope,
      });
      patch.draw(Math.max(patch.errors.findLastIndex((error) => error * focal < MOST_ERROR_PIXELS * distance), 0), quarters);
    }
    [gl.CULL_FACE, gl.DEPTH_TEST].forEach((it) => gl.disable(it));
    gl.enable(gl.BLEND);
  }

  dispose() {
    this.#controller.abort();
    this.#parts?.tiles.dispose();
    this.#parts?.scatter.dispose();
    this.#rest();
  }
}

/** From 1 when it arrives, to 0 when it has grown out of its parent. @param {{ born: number }} patch */
const youthOf = ({ born }) => (prefersStillness ? 0 : clamp(1 - (performance.now() - born) / GROWING_MS, 0, 1));
