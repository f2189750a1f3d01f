// What the galaxy view loads: a fair sample, the stars round the camera, territory and lanes.

import { place } from "../core/place.js";
import { Resource, settle } from "../core/resource.js";
import { nullIf } from "../core/server.js";
import { ask, follow, shown, version } from "../core/world.js";

/** @import { Json } from "../core/server.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Ball } from "./stars.js" */

/** Stars and balls of glow: at once, then in full. */
const SAMPLES = [[12_000, 14_000], [100_000, 70_000]];
/** Each shell's radius in camera distances, widest first. */
export const SHELLS = [7, 1.5];
const SHELL_STARS = 16_000;
/** A map of more stars than this has its lanes only when they are asked for, since they take seconds. */
const MOST_STARS_WITH_LANES = 5000;
const FACTION_COLORS = ["#ff7f6b", "#6bb8ff", "#ffd166", "#7fe0b0", "#c792ea", "#f78fb3", "#63e0e8", "#c3d46a"];

/** @type {Resource<{ stars: ArrayBuffer, glow: ArrayBuffer, radius: number }>} */
export const whole = new Resource();
/** @type {Resource<{ stars: ArrayBuffer, ball: Ball }[]>} */
export const shells = new Resource();
/** The records of the brightest stars in view. @type {Resource<Json[]>} */
export const named = new Resource();
/** @type {Resource<ArrayBuffer>} */
export const territory = new Resource();
/** @type {Resource<ArrayBuffer>} */
export const lanes = new Resource();

/** @param {string} name @param {boolean} usually */
const isOn = (name, usually) => (place.params[name] ? place.params[name] === "on" : usually);
export const showsTerritory = () => shown.atlas.factions.length > 0 && isOn("territory", true);
export const showsLanes = () => shown.atlas.has_lanes && isOn("lanes", shown.world.stars <= MOST_STARS_WITH_LANES);

/** @param {number} at @returns {string} */
export const factionColor = (at) => shown.atlas.factions[at]?.color ?? FACTION_COLORS[at % FACTION_COLORS.length];

/** The radius that holds nearly all of the glow, which no star count changes. @param {ArrayBuffer} glow */
function radiusOf(glow) {
  const numbers = new Float32Array(glow);
  /** @type {number[][]} */
  const shells = [];
  for (let at = 0; at < numbers.length; at += 8) {
    shells.push([Math.hypot(numbers[at], numbers[at + 1], numbers[at + 2]), numbers[at + 5]]);
  }
  shells.sort((a, b) => b[0] - a[0]);
  let outside = 0.015 * shells.reduce((sum, [, light]) => sum + light, 0);
  return 1.15 * (shells.find(([, light]) => (outside -= light) <= 0)?.[0] || 1);
}

/** @param {Camera} camera */
export function followGalaxy(camera) {
  const of = shown;
  whole.want(version(), async (signal, early) => {
    const load = async (/** @type {number[]} */ [starCount, count]) => {
      const requests = [{ op: "sample", count: starCount }, { op: "glow", count }];
      const [stars, glow] = await Promise.all(requests.map((request) => ask(request, signal, of)));
      return { stars, glow };
    };
    // Both have one radius, so the view is framed alike whichever has come.
    const rough = await load(SAMPLES[0]);
    const radius = radiusOf(rough.glow);
    early({ ...rough, radius });
    await settle(signal);
    return { ...(await load(SAMPLES[1])), radius };
  });
  if (showsTerritory()) follow(territory, { op: "territory" });
  else territory.clear();
  if (showsLanes()) follow(lanes, { op: "lane_ends" });
  else lanes.clear();
  if (!whole.value || camera.flight) return;

  const { target: centre, distance } = camera;
  const { radius } = whole.value;
  const isSample = shown.world.stars > SAMPLES[1][0];
  const radii = SHELLS.map((reach) => reach * distance).filter((it) => isSample && it < radius);
  shells.want([version(), centre, radii], (signal) =>
    Promise.all(radii.map(async (radius) => {
      const stars = await ask({ op: "sample", count: SHELL_STARS, near: centre, radius_ly: radius }, signal, of);
      return { stars, ball: { centre, radius } };
    })),
  );
}

/** @param {number[]} ids */
export function followNames(ids) {
  const of = shown;
  named.want([version(), ids], async (signal) => {
    const stars = await Promise.all(ids.map((address) => ask({ op: "star", address }, signal, of).catch(nullIf("not_found"))));
    return stars.filter(Boolean);
  });
}
