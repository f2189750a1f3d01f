// The cube round a planet, and its tiles, as `pcg terrain --tile` names them.

import { across, along, angleBetween, unit } from "../vector.js";

/** @import { Vector } from "../vector.js" */

/** Each face's centre, right and bottom. @type {Record<string, Vector[]>} */
export const FACES = {
  px: [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
  nx: [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
  py: [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
  ny: [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
  pz: [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
  nz: [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
};

/** The face that a direction goes through, and where on it, from 0 to 1. @param {Vector} direction */
export function locate(direction) {
  const [face, [out, right, down]] = Object.entries(FACES).map(([name, axes]) => /** @type {const} */ ([name, along(axes, direction)])).sort((a, b) => b[1][0] - a[1][0])[0];
  return { face, within: [right, down].map((part) => Math.min(0.5 + (0.5 * part) / out, 1 - 1e-15)) };
}

/** @param {Vector} direction */
export const frameAt = (direction) => FACES[locate(direction).face];

export class Square {
  /** @param {string} face @param {number} zoom @param {number} column @param {number} row */
  constructor(face, zoom, column, row) {
    this.face = face;
    this.zoom = zoom;
    this.place = [column, row];
    this.name = `${face}/${zoom}/${column}/${row}`;
    this.centre = this.direction(0.5, 0.5);
    /** The angle from its centre to its farthest corner. */
    this.reach = Math.max(...[0, 1, 2, 3].map((corner) => angleBetween(this.centre, this.direction(corner & 1, corner >> 1))));
  }

  /** @param {Vector} direction @param {number} zoom */
  static containing(direction, zoom) {
    const { face, within } = locate(direction);
    return new Square(face, zoom, Math.floor(within[0] * 2 ** zoom), Math.floor(within[1] * 2 ** zoom));
  }

  /** @param {number} right @param {number} down From 0 to 1. */
  direction(right, down) {
    return unit(across(FACES[this.face], [1, ...[right, down].map((part, axis) => (this.place[axis] + part) / 2 ** (this.zoom - 1) - 1)]));
  }

  /** @param {number} quarter Row by row, from 0 to 3. */
  child(quarter) {
    return new Square(this.face, this.zoom + 1, 2 * this.place[0] + (quarter & 1), 2 * this.place[1] + (quarter >> 1));
  }
}
