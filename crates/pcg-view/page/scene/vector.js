// Vectors of three numbers, in 64 bits.

/** @typedef {number[]} Vector */

/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Vector} a @param {Vector} b */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @param {Vector} a @param {number} factor */
export const scaled = (a, factor) => a.map((part) => part * factor);
/** @param {Vector} from @param {Vector} step */
export const moved = (from, step, times = 1) => from.map((part, axis) => part + step[axis] * times);
/** @param {Vector} a @param {Vector} b */
export const minus = (a, b) => moved(a, b, -1);
/** @param {Vector} a */
export const length = (a) => Math.sqrt(dot(a, a));
/** @param {Vector} a */
export const unit = (a) => scaled(a, 1 / (length(a) || 1));
/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** @param {number} from @param {number} to @param {number} share */
export const mix = (from, to, share) => from + (to - from) * share;
/** A vector's parts along three axes. @param {Vector[]} axes @param {Vector} a */
export const along = (axes, a) => axes.map((axis) => dot(axis, a));
/** The vector that has these parts along three axes. @param {Vector[]} axes @param {Vector} parts */
export const across = (axes, parts) => axes.reduce((sum, axis, at) => moved(sum, axis, parts[at]), [0, 0, 0]);
/** @param {Vector} a @param {Vector} b */
export const angleBetween = (a, b) => Math.atan2(length(cross(a, b)), dot(a, b));

/** Goes smoothly from 0 to 1 as the value goes from one end to the other. @param {number} from @param {number} to @param {number} value */
export function rise(from, to, value) {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Axes whose Y is this pole. @param {Vector} pole */
export function axesAbout(pole) {
  const x = unit(cross(pole, Math.abs(pole[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
  return [x, pole, cross(x, pole)];
}

/** Turns `a` anticlockwise about a unit axis. @param {Vector} a @param {Vector} axis @param {number} angle */
export function turned(a, axis, angle) {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return moved(moved(scaled(a, cos), cross(axis, a), sin), axis, dot(axis, a) * (1 - cos));
}
