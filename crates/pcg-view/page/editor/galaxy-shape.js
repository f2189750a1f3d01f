// A galaxy's row as two plain numbers: how many arms it has, and how wide it is.

import { isTable } from "../core/tree.js";

/** @import { Json } from "../core/server.js" */

/** @param {Json} row @returns {[string, Json][]} */
const partsOf = (row) => Object.entries(row?.components ?? {});

/** The count of the heaviest part that is wound into arms. Spurs have their own. @param {Json} row @returns {number | undefined} */
function woundArms(row) {
  return partsOf(row).map(([, part]) => part).filter((part) => part.disc?.arms).sort((a, b) => b.weight - a.weight)[0]?.disc.arms.count;
}

/** In the classic model each arm is a part. @param {Json} row */
export const armsOf = (row) => woundArms(row) ?? partsOf(row).filter(([, part]) => part.arm).length;

/** The row's parts, with this many arms. @param {Json} row @param {Json} saved The row as saved, which tells arms from spurs. @param {number} count */
export function withArms(row, saved, count) {
  const parts = partsOf(row);
  if (woundArms(row)) {
    const isSpur = (/** @type {string} */ id) => (saved?.components?.[id]?.disc?.arms?.count ?? woundArms(saved)) !== woundArms(saved);
    const wound = (/** @type {Json} */ part) => ({ ...part, disc: { ...part.disc, arms: { ...part.disc.arms, count } } });
    return Object.fromEntries(parts.map(([id, part]) => [id, part.disc?.arms && !isSpur(id) ? wound(part) : part]));
  }
  const arms = parts.filter(([, part]) => part.arm).map(([, part]) => part);
  const copies = Array.from({ length: count }, (_, at) => arms[at % arms.length]);
  const weightOf = (/** @type {Json[]} */ list) => list.reduce((sum, part) => sum + part.weight, 0);
  const arm = (/** @type {Json} */ part, /** @type {number} */ at) =>
    [`arm-${at + 1}`, { ...part, weight: tidy((part.weight * weightOf(arms)) / (weightOf(copies) || 1)), arm: { ...part.arm, rotation: tidy(at / count) } }];
  return Object.fromEntries([...parts.filter(([, part]) => !part.arm), ...copies.map(arm)]);
}

/** @param {number} value */
const tidy = (value) => Number(value.toPrecision(6));

/** The width of its discs or arms, or with none, of whatever holds its stars. @param {Json} row */
export function widthOf(row) {
  const parts = partsOf(row).map(([, part]) => part).filter((part) => part.weight > 0);
  const flat = Math.max(0, ...parts.map((part) => part.arm?.size_ly ?? 2 * (part.disc?.radius_ly ?? 0)));
  return flat || Math.max(0, ...parts.map(({ ellipsoid, cluster }) => 2 * (ellipsoid?.radius_ly ?? cluster?.size_ly * cluster?.cutoff) || 0));
}

/** Every length in a part of a row, times a factor. @param {Json} part @param {number} factor @returns {Json} */
export function stretched(part, factor, isLength = false) {
  if (Array.isArray(part)) return part.map((it) => stretched(it, factor, isLength));
  if (isTable(part)) return Object.fromEntries(Object.entries(part).map(([key, it]) => [key, stretched(it, factor, key.endsWith("_ly"))]));
  return isLength ? tidy(part * factor) : part;
}
