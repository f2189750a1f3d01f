// Stand-ins for what the `scatter` table places. The table names things, and a game brings their models.

import { linear } from "../gl.js";
import { cross, minus, moved, scaled, unit } from "../vector.js";
import { scatterOf } from "./grain.js";

/** @import { Json } from "../../core/server.js" */
/** @import { Vector } from "../vector.js" */
/** @typedef {{ corners: Vector[], isWood?: boolean, heart?: Vector }} Face With a heart, it is lit as part of a ball round that. */

const GOLDEN = (1 + Math.sqrt(5)) / 2;
const BALL = [0, 1, 2].flatMap((turn) => [0, 1, 2, 3].map((signs) => {
  const parts = [0, signs & 1 ? -1 : 1, signs & 2 ? -GOLDEN : GOLDEN];
  return unit([0, 1, 2].map((axis) => parts[(axis + turn) % 3]));
}));
/** @param {number} a @param {number} b */
const areJoined = (a, b) => a < b && Math.hypot(...minus(BALL[a], BALL[b])) < 1.1;
const BALL_FACES = BALL.flatMap((_, a) => BALL.flatMap((_, b) => BALL.flatMap((_, c) => (areJoined(a, b) && areJoined(b, c) && areJoined(a, c) ? [[a, b, c]] : []))));

/** @param {Vector} centre @param {number} wide @param {number} tall @param {boolean} [isSoft] @returns {Face[]} */
function lump(centre, wide, tall, isSoft = true) {
  const points = BALL.map(([x, y, z], at) => moved(centre, [x * wide, y * tall, z * wide], 0.75 + 0.5 * scatterOf(at + 9 * wide + centre[0])));
  return BALL_FACES.map((face) => ({ corners: face.map((at) => points[at]), heart: isSoft ? centre : undefined }));
}

/** @param {number} turns @param {number} out @param {number} y */
const around = (turns, out, y) => [out * Math.cos(2 * Math.PI * turns), y, out * Math.sin(2 * Math.PI * turns)];

/** @param {number[]} foot Its radius and height. @param {number[]} top @param {number} sides @param {boolean} [isWood] @returns {Face[]} */
function cone([wide, low], [narrow, high], sides, isWood = false) {
  return Array.from({ length: sides }, (_, side) => {
    const [[a, b], [c, d]] = [[wide, low], [narrow, high]].map(([out, y]) => [0, 1].map((next) => around((side + next) / sides + low, out, y)));
    return (narrow > 0 ? [[a, b, c], [b, d, c]] : [[a, b, c]]).map((corners) => ({ corners, isWood }));
  }).flat();
}

/** Leaves that arch out from a point. @param {number} count @param {number[]} heights Of their foot, bend and tip. @param {number} out @param {number} wide @returns {Face[]} */
function fronds(count, [foot, bend, tip], out, wide) {
  return Array.from({ length: count }, (_, at) => {
    const [turns, size] = [at * 0.382, 0.7 + 0.3 * scatterOf(at)];
    const [left, right] = [-wide, wide].map((side) => around(turns + side, 0.5 * out * size, foot + (bend - foot) * size));
    return [[[0, foot, 0], left, right], [left, around(turns, out * size, foot + (tip - foot) * size), right]].map((corners) => ({ corners, heart: [0, foot - 1, 0] }));
  }).flat();
}

const trunk = (/** @type {number} */ top, wide = 0.022) => cone([wide, -0.08], [0.6 * wide, top], 4, true);

/** The first whose pattern an item's name matches is its shape. Each is 1 tall, and takes a colour of the look. */
const KINDS = [
  { is: /conifer|pine|spruce/, paint: "forest", faces: () => [...trunk(0.3), ...cone([0.19, 0.17], [0, 0.62], 7), ...cone([0.15, 0.4], [0, 0.82], 7), ...cone([0.1, 0.63], [0, 1], 6)] },
  { is: /palm/, paint: "forest", faces: () => [...trunk(0.86, 0.016), ...fronds(10, [0.85, 1, 0.8], 0.36, 0.035)] },
  { is: /acacia/, paint: "grass", faces: () => [...trunk(0.7), ...lump([0, 0.75, 0], 0.45, 0.11)] },
  { is: /tree|broadleaf/, paint: "forest", faces: () => [...trunk(0.55), ...lump([0, 0.74, 0], 0.24, 0.24), ...lump([0.16, 0.56, 0.06], 0.2, 0.16), ...lump([-0.13, 0.58, -0.1], 0.19, 0.17)] },
  { is: /cactus/, paint: "forest", faces: () => [...cone([0.09, -0.05], [0.09, 0.9], 6), ...cone([0.09, 0.9], [0, 1], 6), ...lump([0.16, 0.6, 0], 0.06, 0.22)] },
  { is: /reed|grass/, paint: "grass", faces: () => fronds(9, [0, 0.6, 1], 0.3, 0.03) },
  { is: /fern/, paint: "forest", faces: () => fronds(8, [0, 0.5, 0.4], 0.7, 0.04) },
  { is: /bush|shrub|heather/, paint: "forest", faces: () => [...lump([0, 0.25, 0], 0.42, 0.36), ...lump([0.3, 0.15, 0.1], 0.3, 0.25)] },
  { is: /crust/, paint: "patches", faces: () => lump([0, 0, 0], 0.7, 0.08, false) },
  { is: /shard/, paint: "ice", faces: () => cone([0.22, -0.1], [0, 0.8], 4) },
  { is: /ice/, paint: "ice", faces: () => lump([0, 0.12, 0], 0.5, 0.38, false) },
  { is: /crag/, paint: "ground", faces: () => lump([0, 0.2, 0], 0.42, 0.75, false) },
  { is: /rock|boulder|cobble|bomb|stone/, paint: "ground", faces: () => lump([0, 0.1, 0], 0.5, 0.34, false) },
  // Whatever else a pack places is a marker, to show where.
  { is: /(?:)/, paint: "", faces: () => [...cone([0.25, 0.5], [0, 1], 4), ...cone([0.25, 0.5], [0, 0], 4)] },
];

/** @param {string} item */
export const kindOf = (item) => KINDS.findIndex(({ is }) => is.test(item));

/** For each corner: its place, whether it is wood, its normal, and how much light reaches it. @param {number} kind */
export function verticesOf(kind) {
  return new Float32Array(KINDS[kind].faces().flatMap(({ corners, isWood, heart }) => {
    const flat = unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    const outward = scaled(flat, Math.sign(corners.reduce((sum, [x, y, z]) => sum + x * flat[0] + (y - (isWood ? y : 0.05)) * flat[1] + z * flat[2], 0)) || 1);
    return corners.flatMap((it) => [...it, Number(isWood ?? 0), ...(heart ? unit(moved(unit(minus(it, heart)), outward, 0.35)) : outward), 0.72 + 0.4 * it[1]]);
  }));
}

/** @param {number} kind @param {Json} values The look's. */
export function colorOf(kind, values) {
  const { paint } = KINDS[kind];
  const ramp = values[`colors.${paint}`] ?? ["#e060c0"];
  // A wood's colour from above has its own shadows in it.
  return scaled(linear(ramp[paint === "ground" ? ramp.length - 1 : Math.floor(ramp.length / 2)]), paint === "forest" ? 1.25 : 1);
}
