// The galaxy view.

import { number } from "../core/format.js";
import { redraw } from "../core/frame.js";
import { attempt } from "../core/notes.js";
import { amend, arrivals, go, numbersOf, place } from "../core/place.js";
import { current } from "../core/records.js";
import { ask, shown } from "../core/world.js";
import { Camera, isOnScreen, projector } from "./camera.js";
import { factionColor, followGalaxy, followNames, lanes, named, shells, SHELLS, territory, whole } from "./galaxy-data.js";
import { Glow } from "./glow.js";
import { ACCENT, diamond, Labels, ring, trace, WARM } from "./marks.js";
import { drawLanes, drawTerritory } from "./realms.js";
import { followRoute, route } from "./route.js";
import { followSearch, searched } from "./search.js";
import { shine, Stars } from "./stars.js";
import { clamp, length, minus, moved, scaled } from "./vector.js";

/** @import { Json } from "../core/server.js" */
/** @import { Vector } from "./vector.js" */

/** The camera's distance, in radii of what it frames. */
const FRAMING = 2.5;
const PITCH = 0.85;
const PICK_PIXELS = 16;
/** How many stars are named, and from how many camera distances deep. */
const NAMED = 16;
const NAMED_DEPTH = 2;
const MOST_STARS_NAMED_FROM_AFAR = 1000;

const camera = Object.assign(new Camera(), { pitch: PITCH });
/** The whole galaxy's sample, then ever finer ones. */
const layers = [new Stars(), ...SHELLS.map(() => new Stars())];
/** @type {Glow | undefined} */
let glow;
let arrival = -1;
/** The galaxy that the camera was placed in, and the one that has been asked for. */
let [framed, loaded] = ["", ""];
/** @type {Labels<number> | undefined} */
let labels;

export function showWhole() {
  if (whole.value) camera.flyTo([0, 0, 0], FRAMING * whole.value.radius);
  redraw();
}

/** Flies close enough to a star to tell its neighbours apart. @param {Json} star */
export function showNeighbours(star) {
  return attempt(async () => {
    const near = await ask({ op: "near", place: star.id, count: 20 });
    // The flight must not be taken for an address with no camera.
    [framed, arrival] = [shown.world.galaxy, arrivals];
    camera.flyTo(star.position_ly, FRAMING * (near.at(-1).distance_ly || 1));
  });
}

/** @param {Json[]} stars */
export function showAll(stars) {
  const middle = stars.reduce((sum, star) => moved(sum, star.position_ly, 1 / stars.length), [0, 0, 0]);
  const radius = stars.reduce((most, star) => Math.max(most, length(minus(star.position_ly, middle))), 0);
  camera.flyTo(middle, 1.3 * FRAMING * radius || camera.distance);
  redraw();
}

function update() {
  if (arrival !== arrivals) {
    const numbers = numbersOf("camera", 6);
    if (numbers) camera.set(numbers);
    // An address with no camera is of the whole galaxy.
    framed = numbers ? shown.world.galaxy : "";
    arrival = arrivals;
  }
  if (loaded !== shown.world.galaxy) {
    if (loaded) framed = "";
    loaded = shown.world.galaxy;
    whole.clear();
    shells.clear();
  }
  if (!framed && whole.value) {
    framed = shown.world.galaxy;
    camera.set([0, 0, 0, FRAMING * whole.value.radius, 0, PITCH]);
    amend({ camera: undefined });
  }
  followGalaxy(camera);
  followSearch();
  followRoute();
  layers[0].set(whole.value?.stars);
  layers.slice(1).forEach((layer, at) => layer.set(shells.value?.[at]?.stars, shells.value?.[at]?.ball));
  if (whole.value && !camera.flight && !shells.isLoading) followNames(brightestIds(whole.value.radius));
}

/** The stars that are drawn brightest, once the view is close enough for names to mean something. @param {number} radius */
function brightestIds(radius) {
  if (camera.distance > radius && shown.world.stars > MOST_STARS_NAMED_FROM_AFAR) return [];
  const [project, found] = [projector(camera, camera.eye), /** @type {Map<number, number>} */ (new Map())];
  layers.forEach((layer) => layer.forEach((position, id, luminosity) => {
    const at = project(position);
    if (isOnScreen(camera, at) && at[2] < NAMED_DEPTH * camera.distance) found.set(id, shine(luminosity) / Math.max(at[2] / camera.distance, 0.4));
  }));
  return [...found].sort((a, b) => b[1] - a[1]).slice(0, NAMED).map(([id]) => id);
}

/** The fewer the stars round the target, the brighter each, so that a map is never empty or white. */
function exposure() {
  const [[x, y, z], reach] = [camera.target, (0.5 * camera.distance) ** 2];
  const counts = layers.map((layer) => {
    let count = 0;
    layer.forEach((at) => (count += Number((at[0] - x) ** 2 + (at[1] - y) ** 2 + (at[2] - z) ** 2 < reach)));
    return count;
  });
  return clamp(9 / (Math.max(...counts) + 1) ** 0.36, 0.1, 3.2);
}

/** @param {CanvasRenderingContext2D} pen */
function draw(pen) {
  if (!whole.value) return false;
  const { radius } = whole.value;
  const closeness = clamp(camera.distance / (FRAMING * radius), 1e-9, 1);
  // A map of few stars is about those stars, so its glow is faint.
  const crowd = clamp(shown.world.stars / 20_000, 0.12, 1) * (territory.value ? 0.3 : 1);
  // Close up the glow has no detail left, and would only smear the stars.
  (glow ??= new Glow()).draw(camera, whole.value.glow, radius, crowd * Math.max(closeness ** 1.35, 0.003));
  if (territory.value) drawTerritory(camera, territory.value, radius, factionColor);
  if (lanes.value) drawLanes(camera, lanes.value);
  const gain = exposure() * (territory.value && closeness > 0.1 ? 0.6 : 1);
  layers.forEach((layer, at) => {
    const without = layers[at + 1]?.ball;
    layer.draw(camera, { gain, near: camera.distance, least: (at ? 0.15 : 0.03) / gain, without });
  });
  labels = new Labels(pen, camera);
  drawScale(pen, labels);
  drawMarks(pen, labels);
  return false;
}

/** @param {CanvasRenderingContext2D} pen @param {Labels<number>} names */
function drawMarks(pen, names) {
  const project = projector(camera, camera.eye);
  const stops = route.value?.stops ?? [];
  pen.beginPath();
  trace(pen, stops.map((star) => project(star.position_ly)));
  Object.assign(pen, { strokeStyle: WARM, lineWidth: 1.6 });
  pen.stroke();
  /** @param {Json} star @param {number} radius @param {string} color @param {string} [text] */
  const mark = (star, radius, color, text, shape = ring) => {
    const at = star ? project(star.position_ly) : [0, 0, 0];
    if (at[2] > 0) shape(pen, at, radius, color);
    if (text) names.write(text, at, { gap: radius + 6, color: shape === ring ? color : "#fff", owner: star?.id });
  };
  const chosen = current.value?.system.star;
  mark(chosen, 10, ACCENT, chosen?.name);
  stops.forEach((star, at) => (at % (stops.length - 1) ? mark(star, 2.5, WARM) : mark(star, 6, WARM, star.name)));
  for (const { star, id } of shown.atlas.landmarks) mark(star, 6, "#ffffff", id, diamond);
  if (territory.value) shown.atlas.factions.forEach((/** @type {Json} */ it, /** @type {number} */ at) => mark(it.star, 6, factionColor(at), it.name, diamond));
  const matched = new Map(searched.value?.matches.map(({ star }) => [star.id, star]));
  [...matched.values()].forEach((star, at) => mark(star, 5, "#7fe0b0", at < NAMED ? star.name : undefined));
  for (const star of named.value ?? []) {
    if (star.id !== chosen?.id && !matched.has(star.id)) names.write(star.name, project(star.position_ly), { owner: star.id });
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Labels<number>} names */
function drawScale(pen, names) {
  const perPixel = camera.distance / camera.focal;
  const power = 10 ** Math.floor(Math.log10(110 * perPixel));
  const ly = power * ([5, 2].find((step) => step * power < 110 * perPixel) ?? 1);
  const [left, right, y] = [18, 18 + ly / perPixel, 26];
  pen.beginPath();
  trace(pen, [[left, y - 4, 1], [left, y, 1], [right, y, 1], [right, y - 4, 1]]);
  Object.assign(pen, { strokeStyle: "#8794ad", lineWidth: 1 });
  pen.stroke();
  names.write(`${number(ly)} ly`, [right, y - 2, 1]);
}

/** The star that a pointer most likely means. @param {number} x @param {number} y @param {number} reach In pixels. */
function pick(x, y, reach, nearest = 0, farthest = Infinity) {
  const project = projector(camera, camera.eye);
  /** @type {{ id: number, position: Vector } | undefined} */
  let found;
  let best = Infinity;
  /** @param {Vector} position @param {number} id @param {number} luminosity */
  const consider = (position, id, luminosity) => {
    const [across, down, depth] = project(position);
    const away = Math.hypot(across - x, down - y);
    const score = ((away + 2) * Math.max(depth, camera.distance)) / shine(luminosity);
    if (depth <= nearest || depth > farthest || away > reach || score >= best) return;
    [best, found] = [score, { id, position: scaled(position, 1) }];
  };
  layers.forEach((layer) => layer.forEach(consider));
  // What is marked wins over the crowd round it.
  const placed = [...(searched.value?.matches ?? []), ...shown.atlas.landmarks, ...(territory.value ? shown.atlas.factions : [])];
  const marked = [...(route.value?.stops ?? []), ...placed.map((it) => it.star), ...(named.value ?? [])];
  for (const star of [...marked, current.value?.system.star]) if (star) consider(star.position_ly, star.id, Infinity);
  return found;
}

/** @type {import("./stage.js").Scene} */
export const galaxyScene = {
  camera,
  update,
  draw,
  leave() {
    camera.flight = undefined;
    for (const resource of [whole, shells, searched, route, lanes, territory]) resource.abandon();
  },
  click: (x, y) => amend({ star: (labels?.ownerAt(x, y) ?? pick(x, y, PICK_PIXELS)?.id)?.toString() }, true),
  open: () => place.params.star && go("system", place.params.star),
  // Zooming towards a star, and not a point in space, keeps the camera among the stars.
  anchor: (x, y) => pick(x, y, 3 * PICK_PIXELS, 0.5 * camera.distance, 1.6 * camera.distance)?.position,
};
