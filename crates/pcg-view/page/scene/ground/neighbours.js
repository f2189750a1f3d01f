// The other suns, planets and moons of a system, as they stand in one body's sky.

import { AU_KM } from "../../core/format.js";
import { centreOf, current, isBelt, isBody, membersOf, planet, sunOf } from "../../core/records.js";
import { Resource } from "../../core/resource.js";
import { shown, version } from "../../core/world.js";
import { projector } from "../camera.js";
import { clock } from "../clock.js";
import { hasWebGl } from "../gl.js";
import { Globe, loadSurface } from "../globe.js";
import { poleOf, positionOn } from "../kepler.js";
import { drawInSky, POWERS_A_MAGNITUDE } from "../sky-points.js";
import { Stars } from "../stars.js";
import { axesAbout, clamp, cross, dot, length, minus, moved, scaled, unit } from "../vector.js";

/** @import { Json } from "../../core/server.js" */
/** @import { Lens } from "../camera.js" */
/** @import { Vector } from "../vector.js" */

const SUN_KM = 695_700;
/** What looks narrower than this, in radians from its middle, is drawn as a point. */
const LEAST_DISC = 0.003;
const MOST_DISCS = 4;

/** The maps of those that show a disc. @type {Resource<Map<string, import("../globe.js").Surface>>} */
export const neighbours = new Resource();
/** @type {Globe[]} */
const globes = [];
const points = new Stars();

/** How wide the sun looks from its middle, in radians. @param {number} au */
export function sunRadius(au) {
  const [system, body] = [current.value?.system, planet()];
  return Math.atan(((body ? sunOf(system, body).radius_sun : 1) * SUN_KM) / AU_KM / au);
}

/** Farthest first. */
function seenFromHere() {
  const [system, own] = [current.value?.system, planet()];
  if (!own) return [];
  /** @param {Json} member @returns {Vector} */
  const position = (member) => (member === system.star ? [0, 0, 0] : moved(position(centreOf(system, member)), positionOn(member, clock.day)));
  const [here, sun] = [position(own), sunOf(system, own)];
  return membersOf(system).filter((it) => it !== own && it !== sun && !isBelt(it)).map((record) => {
    const [to, toSun] = [here, position(isBody(record) ? sunOf(system, record) : system.star)].map((from) => minus(position(record), from));
    const [au, direction, light] = [length(to), unit(to), unit(scaled(toSun, -1))];
    const radius = Math.asin(Math.min((record.radius_km ?? record.radius_sun * SUN_KM) / AU_KM / au, 0.99));
    const lit = (1 - dot(light, direction)) / 2;
    // In suns at 1 au.
    const flux = isBody(record) ? (sunOf(system, record).luminosity_sun / length(toSun) ** 2) * record.albedo * radius ** 2 * lit : record.luminosity_sun / au ** 2;
    return { record, au, direction, light, radius, magnitude: -26.74 - 2.5 * Math.log10(flux) };
  }).sort((a, b) => b.au - a.au);
}

export function followNeighbours() {
  const [discs, world] = [seenFromHere().filter((it) => hasWebGl && isBody(it.record) && it.radius > LEAST_DISC), shown];
  const wanted = discs.sort((a, b) => b.radius - a.radius).slice(0, MOST_DISCS).map(({ record, radius }) => [record.address, radius > 0.03 ? 1024 : 128]).sort();
  neighbours.want([version(), wanted], async (signal) => {
    const loaded = new Map();
    for (const [address, width] of wanted) loaded.set(address, await loadSurface({ address }, width, signal, world));
    return loaded;
  });
}

/** @param {Lens} lens In space. @param {number} darkness Gives where each one that can be seen is. */
export function drawNeighbours(lens, darkness) {
  const [project, seen] = [projector(lens), seenFromHere().filter((it) => it.magnitude < 5 || it.radius > LEAST_DISC)];
  const maps = (/** @type {Json} */ record) => neighbours.value?.get(record.address);
  const asPoint = (/** @type {typeof seen[0]} */ { record, direction, magnitude }) =>
    [0, ...direction, 1e-4 * 10 ** clamp(POWERS_A_MAGNITUDE * (6 - magnitude), 0, 6), record.color ? parseInt(record.color.slice(1), 16) : 0xfff4e0];
  // Another sun can be seen by day.
  points.set(new Float64Array(seen.filter((it) => !maps(it.record) && (darkness > 0.1 || it.magnitude < -6)).flatMap(asPoint)).buffer);
  drawInSky(points, lens, 1);
  const addresses = [...(neighbours.value?.keys() ?? [])];
  return seen.map(({ record, direction, light, radius }) => {
    const [at, surface, back] = [project(direction), maps(record), scaled(direction, -1)];
    const pixels = (lens.focal * Math.tan(radius)) / Math.max(at[2], 0.5);
    if (surface && at[2] > 0.1) {
      const right = unit(cross(lens.axes[1], back));
      const pose = { at, radius: pixels, axes: axesAbout(record.spin_axis ?? poleOf(record)), sun: light, ambient: 0.001 };
      (globes[addresses.indexOf(record.address)] ??= new Globe()).draw({ ...lens, axes: [right, cross(back, right), back] }, surface, pose);
    }
    return { name: record.name, direction, at, pixels };
  });
}
