// Which tiles the camera needs. Each is drawn until its quarters have come, so the ground never has a hole.

import { angleBetween, dot, length, minus, scaled } from "../vector.js";
import { FACES, locate, Square } from "./cube.js";
import { LAYERS, Patch, SAMPLES } from "./patch.js";

/** @import { Vector } from "../vector.js" */
/** @import { Flyer } from "./flyer.js" */
/** @import { Want } from "./land.js" */
/** @typedef {{ square: Square, parent?: Tile, children?: Tile[], patch?: Patch, used: number }} Tile */
/** @typedef {{ tile: Tile, patch: Patch, quarters: number[], distance: number }} Shown */

/** A tile is split while it is nearer than this many of its widths. */
const DETAIL = 1.35;
/** The samples of a tile narrower than this would be under half a metre apart. */
const NARROWEST_M = 64;
/** Each holds about a quarter of a megabyte. */
export const MOST_TILES = 400;

/** Says whether a ball may be in the camera's view. @param {Flyer} camera @returns {(centre: Vector, radius: number) => boolean} */
export function viewOf({ axes: [right, up, back], eye, focal, width, height }) {
  const slopes = [width, height].map((side) => side / 2 / focal);
  return (centre, radius) => {
    const offset = minus(centre, eye);
    return [right, up].every((axis, at) => Math.abs(dot(offset, axis)) + slopes[at] * dot(offset, back) < radius * Math.hypot(1, slopes[at]));
  };
}

export class Tiles {
  /** @type {Tile[]} */
  #roots = Object.keys(FACES).map((face) => ({ square: new Square(face, 0, 0, 0), used: 0 }));
  /** Those that have a patch. @type {Set<Tile>} */
  held = new Set();
  #turn = 0;

  /** @param {number} radius @param {number[]} heights The lowest and highest that the ground can be. */
  constructor(radius, heights) {
    this.radius = radius;
    this.heights = heights;
  }

  /** The height of the finest ground that has come. @param {Vector} direction */
  heightAt(direction) {
    const { face, within } = locate(direction);
    let [tile, height] = [this.#roots.find((it) => it.square.face === face), 0];
    for (let [x, y] = within; tile?.patch; [x, y] = [(2 * x) % 1, (2 * y) % 1]) {
      height = tile.patch.heightAt(x, y);
      tile = tile.children?.[Number(x >= 0.5) + 2 * Number(y >= 0.5)];
    }
    return height;
  }

  /** @param {Flyer} camera */
  select(camera) {
    const [{ radius }, { up }, isInView] = [this, camera, viewOf(camera)];
    const [eyeHeight, floor] = [camera.groundM + camera.altitude, radius + this.heights[0]];
    const sight = (/** @type {number} */ height) => Math.acos(Math.min(floor / (radius + height), 1));
    /** @type {{ shown: Shown[], wants: Want[] }} */
    const { shown, wants } = { shown: [], wants: [] };
    this.#turn += 1;

    /** Says whether it needs nothing of its parent. @param {Tile} tile */
    const visit = (tile) => {
      const { square, patch } = tile;
      const angle = Math.max(angleBetween(up, square.centre) - square.reach, 0);
      const isHidden = (/** @type {{ low: number, high: number }} */ { low, high }) => angle > 0 && (angle > sight(eyeHeight) + sight(high)
        || !isInView(scaled(square.centre, radius + (low + high) / 2), square.reach * (radius + high) + (high - low) / 2));
      const guess = tile.parent?.patch ?? { low: this.heights[0], high: this.heights[1] };
      // One that only its own heights show to be hidden would be asked for again if it were forgotten.
      if (!isHidden(guess)) tile.used = this.#turn;
      if (isHidden(patch ?? guess)) return true;
      if (!patch) {
        // The ground beneath comes first, since the camera stands on it.
        wants.push({ name: square.name, rank: square.zoom - (angle === 0 ? 3 : 0), question: { op: "tile", tile: square.name, samples: SAMPLES, layers: LAYERS }, take: (reply) => this.#hold(tile, reply) });
        return false;
      }
      tile.used = this.#turn;
      const distance = Math.hypot(angle * radius, Math.max(eyeHeight - patch.high, patch.low - eyeHeight, angle === 0 ? camera.altitude / 2 : 0));
      const isSplit = distance < DETAIL * patch.width && patch.width > 2 * NARROWEST_M;
      if (isSplit) tile.children ??= [0, 1, 2, 3].map((quarter) => ({ square: square.child(quarter), parent: tile, used: 0 }));
      const quarters = [0, 1, 2, 3].filter((quarter) => !(isSplit && tile.children && visit(tile.children[quarter])));
      if (quarters.length > 0) shown.push({ tile, patch, quarters, distance: Math.min(distance, length(minus(patch.origin, camera.eye))) });
      return true;
    };
    this.#roots.forEach(visit);
    this.#forget();
    // In the widest view, the ground stays a little coarse rather than take more memory.
    return { shown: shown.sort((a, b) => a.distance - b.distance), wants: this.held.size < MOST_TILES ? wants : [] };
  }

  /** @param {Tile} tile @param {ArrayBuffer} reply */
  #hold(tile, reply) {
    // Its parent may have been forgotten while it was on its way.
    if (tile.parent && !(tile.parent.patch && tile.parent.children?.includes(tile))) return;
    tile.patch = new Patch(tile.square, reply, this.radius, tile.parent?.patch);
    tile.used = tile.parent?.used ?? this.#turn;
    this.held.add(tile);
  }

  /** The longest unused go first, and of those the finest, so no tile outlasts its parent. */
  #forget() {
    const spare = this.held.size - 0.9 * MOST_TILES;
    if (spare <= 0) return;
    const unused = [...this.held].filter((tile) => tile.used < this.#turn);
    for (const tile of unused.sort((a, b) => a.used - b.used || b.square.zoom - a.square.zoom).slice(0, spare)) {
      tile.patch?.dispose();
      tile.patch = tile.children = undefined;
      this.held.delete(tile);
    }
  }

  dispose() {
    this.held.forEach((tile) => tile.patch?.dispose());
  }
}
