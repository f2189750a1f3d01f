// Stars and planets as points of the sky, so that one magnitude looks the same for both.

/** @import { Lens } from "./camera.js" */
/** @import { Stars } from "./stars.js" */

/** The powers of ten that a magnitude adds to the luminosity that `Stars` takes. */
export const POWERS_A_MAGNITUDE = 0.72;
const GAIN = 1.35;

/** @param {Stars} points Their places are directions. @param {Lens} lens @param {number} gain 1 on a dark night. */
export function drawInSky(points, { axes, focal, width, height }, gain) {
  points.draw({ axes, focal, width, height, eye: [0, 0, 0], target: [0, 0, 0] }, { gain: GAIN * gain, near: 1 });
}
