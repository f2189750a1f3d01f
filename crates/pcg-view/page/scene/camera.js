// A camera that circles a target. It works in 64 bits, and the GPU sees only offsets from it.

import { clamp, cross, dot, length, minus, moved } from "./vector.js";

/** @import { Vector } from "./vector.js" */

const FLIGHT_SECONDS = 1.1;

export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @typedef {{ axes: Vector[], focal: number, width: number, height: number }} Lens Its axes are right, up and back. */

/** The pixels that one unit spans at a depth of one. @param {{ width: number, height: number }} size */
export const focalFor = ({ width, height }) => 1.25 * Math.min(width, height * 1.25);

/** What a shader multiplies a direction by to get clip space. @param {Lens} lens */
export const zoomOf = ({ focal, width, height }) => [(2 * focal) / width, (2 * focal) / height];

/** Gives a point's pixel and depth. What lies behind has a depth under 0. @param {Lens} lens @param {Vector} eye */
export function projector({ axes: [right, up, back], focal, width, height }, eye = [0, 0, 0]) {
  return (/** @type {Vector} */ point) => {
    const offset = [point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]];
    const depth = -dot(offset, back);
    return [width / 2 + (dot(offset, right) * focal) / depth, height / 2 - (dot(offset, up) * focal) / depth, depth];
  };
}

/** @param {Lens} lens @param {number[]} at A pixel and its depth. */
export const isOnScreen = ({ width, height }, [x, y, depth]) => depth > 0 && x >= 0 && y >= 0 && x <= width && y <= height;

export class Camera {
  target = [0, 0, 0];
  distance = 1;
  yaw = 0;
  pitch = 0;
  /** The nearest and farthest distance. */
  limits = [1e-3, 1e10];
  /** The size of the view, in CSS pixels. */
  width = 1;
  height = 1;
  /** @type {{ from: Vector, to: Vector, start: number, end: number, share: number } | undefined} */
  flight;

  get focal() {
    return focalFor(this);
  }

  /** Right, up and back. */
  get axes() {
    const level = Math.cos(this.pitch);
    const back = [level * Math.sin(this.yaw), Math.sin(this.pitch), level * Math.cos(this.yaw)];
    const right = [Math.cos(this.yaw), 0, -Math.sin(this.yaw)];
    return [right, cross(back, right), back];
  }

  get eye() {
    return moved(this.target, this.axes[2], this.distance);
  }

  /** @param {number} across @param {number} down In pixels. */
  orbit(across, down) {
    this.yaw = (this.yaw - across / 170) % (2 * Math.PI);
    this.pitch = clamp(this.pitch + down / 170, -Math.PI / 2, Math.PI / 2);
  }

  /** @param {number} across @param {number} down In pixels. */
  pan(across, down) {
    const [[right, up], step] = [this.axes, this.distance / this.focal];
    this.target = moved(moved(this.target, right, -across * step), up, down * step);
    this.flight = undefined;
  }

  /** @param {number} factor @param {Vector} [anchor] The point that stays where it is on screen. */
  zoom(factor, anchor = this.target) {
    const distance = clamp(this.distance * factor, this.limits[0], this.limits[1]);
    this.target = moved(anchor, minus(this.target, anchor), distance / this.distance);
    this.distance = distance;
    this.flight = undefined;
  }

  /** @param {Vector} to @param {number} distance */
  flyTo(to, distance) {
    const end = clamp(distance, this.limits[0], this.limits[1]);
    this.flight = { from: this.target, to, start: this.distance, end, share: prefersStillness ? 1 : 0 };
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.flight) return;
    const { from, to, start, end } = this.flight;
    const share = (this.flight.share = Math.min(this.flight.share + seconds / FLIGHT_SECONDS, 1));
    const eased = share * share * (3 - 2 * share);
    const distance = start * (end / start) ** eased;
    // Moving in step with the distance keeps the nearer end of a long zoom on screen.
    const along = Math.abs(Math.log(end / start)) > 1 ? (distance - start) / (end - start) : eased;
    const climb = Math.max(length(minus(to, from)) - 2 * Math.max(start, end), 0);
    this.target = moved(from, minus(to, from), along);
    this.distance = distance + 16 * climb * (along * (1 - along)) ** 2;
    if (share === 1) [this.target, this.distance, this.flight] = [to, end, undefined];
  }

  /** The camera as text for the address bar, exact to well under a pixel. */
  toString() {
    const places = clamp(Math.ceil(4 - Math.log10(this.distance)), 0, 12);
    const lengths = [...this.target, this.distance].map((part) => Number(part.toFixed(places)));
    return [...lengths, Number(this.yaw.toFixed(3)), Number(this.pitch.toFixed(3))].join();
  }

  /** @param {number[]} numbers As `toString` lists them. */
  set([x, y, z, distance, yaw, pitch]) {
    this.target = [x, y, z].map((part) => clamp(part, -1e11, 1e11));
    this.distance = clamp(distance, this.limits[0], this.limits[1]);
    [this.yaw, this.pitch, this.flight] = [yaw, clamp(pitch, -Math.PI / 2, Math.PI / 2), undefined];
  }
}
