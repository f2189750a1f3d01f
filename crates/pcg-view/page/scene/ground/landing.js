// Chooses where to land: flat, dry ground, in the liveliest country that is in sight.

import { across, axesAbout, cross, unit } from "../vector.js";
import { placeOf, upAt } from "./flyer.js";

/** @import { Json } from "../../core/server.js" */
/** @import { Vector } from "../vector.js" */

const LOOKS = 160;
/** The tangent of the widest angle that is looked over, and the coarseness of each look. */
const REACH = 0.7;
const SPACING_M = 20_000;
/** The camera faces the lowest ground that is this far off. */
const OUTLOOK_M = 150;
/** Plains are dull, and a mountainside hides the view. */
const HILLS_M = 700;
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
  const scores = spots.map((it, at) => (it.water === "dry" && it.biome !== "lava" ? (INTEREST[it.biome] ?? 0) + Math.max(1 - Math.abs(it.height_m / HILLS_M - 1), 0) - at / LOOKS : -Infinity));
  return spiral[scores.indexOf(Math.max(...scores))];
}

/** Room to stand will do close by, since a whole landing field may be in another country. @param {(question: Json) => Promise<Json>} ask @param {number} lat @param {number} lon */
export async function footholdNear(ask, lat, lon) {
  const search = { op: "sites", count: 1, lat, lon };
  const [near] = await ask({ ...search, within_m: SPACING_M, radius_m: 3, max_slope_deg: 14 });
  return near ?? (await ask(search))[0];
}

/** The heading with the most open view. @param {(question: Json) => Promise<Json>} ask @param {{ lat: number, lon: number }} site @param {number} radius */
export async function downhillFrom(ask, { lat, lon }, radius) {
  const [up, east] = [upAt(lat, lon), upAt(0, lon + 90)];
  const headings = Array.from({ length: 12 }, (_, at) => ((at - 5) * Math.PI) / 6);
  const places = headings.map((it) => placeOf(across([east, up, cross(up, east)], [OUTLOOK_M * Math.sin(it), radius, OUTLOOK_M * Math.cos(it)])));
  const heights = (await ask({ op: "points", places })).map((/** @type {Json} */ it) => it.height_m);
  return headings[heights.indexOf(Math.min(...heights))];
}
