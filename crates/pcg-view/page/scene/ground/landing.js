// Chooses where to land: flat, dry ground, in the liveliest country that is in sight.

import { across, axesAbout, unit } from "../vector.js";
import { placeOf } from "./flyer.js";

/** @import { Json } from "../../core/server.js" */
/** @import { Vector } from "../vector.js" */

const LOOKS = 160;
/** The tangent of the widest angle that is looked over, and the coarseness of each look. */
const REACH = 0.7;
const SPACING_M = 20_000;
/** How much there is to see. Open country with some trees shows most. @type {Record<string, number>} */
const INTEREST = { savanna: 4, grassland: 4, taiga: 4, forest: 4, rainforest: 3, tundra: 2, ice: -1 };

/** @param {(question: Json) => Promise<Json>} ask @param {Vector} up The middle of the view. @returns {Promise<Vector | undefined>} */
export async function liveliestNear(ask, up) {
  const spiral = Array.from({ length: LOOKS }, (_, at) => {
    const [out, turn] = [REACH * Math.sqrt(at / LOOKS), 2.4 * at];
    return unit(across(axesAbout(up), [out * Math.cos(turn), 1, out * Math.sin(turn)]));
  });
  /** @type {Json[]} */
  const spots = await ask({ op: "points", places: spiral.map(placeOf), spacing_m: SPACING_M });
  // High ground has the deeper valleys.
  const scores = spots.map((it, at) => (it.water === "dry" && it.biome !== "lava" ? (INTEREST[it.biome] ?? 0) + Math.min(it.height_m / 1200, 1.5) - at / LOOKS : -Infinity));
  return spiral[scores.indexOf(Math.max(...scores))];
}
