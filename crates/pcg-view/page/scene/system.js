// The system view: a star's planets, or one planet's moons, on their orbits.

import { number } from "../core/format.js";
import { amend, arrivals, go, numbersOf, place } from "../core/place.js";
import { addressOf, centreOf, current, hostAt, isBelt, isBody, isStar, memberAt, selected } from "../core/records.js";
import { Resource } from "../core/resource.js";
import { shown, version } from "../core/world.js";
import { Camera, isOnScreen, projector } from "./camera.js";
import { clock, noteTime, readClock, tick } from "./clock.js";
import { craft, followCraft } from "./craft.js";
import { hasWebGl } from "./gl.js";
import { Globe, loadSurface } from "./globe.js";
import { poleOf, positionOn } from "./kepler.js";
import { ACCENT, diamond, disc, Labels, ring, WARM } from "./marks.js";
import { drawNight, followNight, night } from "./night.js";
import { Orrery } from "./orrery.js";
import { drawBelt, drawOrbit, drawStar, drawZone } from "./system-marks.js";
import { along, axesAbout, clamp, moved, scaled, unit } from "./vector.js";

/** @import { Json } from "../core/server.js" */
/** @typedef {{ record: Json, at: number[], radius: number }} Spot */

const DISTANCE = 2.95;
/** How long the quickest orbit takes at first. */
const SECONDS_AN_ORBIT = 14;
const EDGE_PIXELS = 14;

const camera = Object.assign(new Camera(), { limits: [1e-4, 1e5] });
/** @type {Resource<Map<string, import("./globe.js").Surface>>} */
const surfaces = new Resource();
/** @type {Globe[]} */
const globes = [];
/** @type {Orrery | undefined} */
let orrery;
/** @type {Json[]} */
let rubble = [];
/** @type {Spot[]} */
let spots = [];
/** @type {Labels<Json> | undefined} */
let labels;
let arrival = -1;
/** The centre whose pace the clock has. */
let paced = "";

/** What the picture turns about: that of the address, unless the selection is not among its orbits. @param {Json} system */
function centreFor(system) {
  const [asked, chosen] = [memberAt(place.params.moons) ?? system.star, selected()];
  const host = hostAt(addressOf(chosen));
  const around = centreOf(system, host);
  if (host !== chosen && chosen.semi_major_axis_au) return isBelt(host) ? system.star : host;
  // A moon shows as a dot beside its planet.
  if ([host, around, around && centreOf(system, around)].includes(asked) && !(isBody(host) && around !== asked && isStar(around))) return asked;
  return isBody(asked) && host.moons?.length > 0 ? host : (around ?? host);
}

function update() {
  const hasArrived = arrival !== arrivals;
  if (!current.value) return void (orrery = undefined);
  const { system } = current.value;
  const centre = centreFor(system);
  const moons = centre === system.star ? undefined : centre.address;
  const isElsewhere = moons !== place.params.moons;
  if (isElsewhere) amend({ moons, camera: undefined });
  const { orbiting, inBelts } = followCraft(centre, centre === system.star ? system.belts : []);
  const chosen = selected();
  const extra = chosen.host && chosen.semi_major_axis_au && !orbiting.some((it) => it.address === chosen.address) ? [chosen] : [];
  [orrery, rubble] = [new Orrery(system, centre, [...orbiting, ...extra], place.params.scale === "true"), inBelts];
  if (hasArrived || isElsewhere) camera.set(numbersOf("camera", 6) ?? [0, 0, 0, DISTANCE * orrery.extent, 0.3, 0.62]);
  if (hasArrived && readClock()) paced = addressOf(centre);
  if (paced !== addressOf(centre)) {
    paced = addressOf(centre);
    const bodies = orrery.orbiters.filter(isBody);
    clock.daysASecond = Math.min(...(bodies.length ? bodies : orrery.orbiters).map((it) => it.year_days), 1e8) / SECONDS_AN_ORBIT;
  }
  if (hasArrived) noteTime();
  arrival = arrivals;
  const [bodies, world] = [[centre, ...orrery.orbiters].filter((it) => hasWebGl && isBody(it)), shown];
  surfaces.want([version(), paced], async (signal, early) => {
    const loaded = new Map(surfaces.value);
    for (const body of bodies) {
      loaded.set(body.address, await loadSurface({ address: body.address }, body === centre ? 512 : 128, signal, world));
      early(loaded);
    }
    return new Map(bodies.map(({ address }) => [address, /** @type {Json} */ (loaded.get(address))]));
  });
  followNight(system.star.id);
}

/** @param {CanvasRenderingContext2D} pen @param {number} seconds */
function draw(pen, seconds) {
  if (!orrery) return false;
  tick(seconds);
  const [layout, project] = [orrery, projector(camera, camera.eye)];
  const { centre, orbiters } = layout;
  // Bodies grow more slowly than their orbits, so that zooming in parts them.
  const pixels = (camera.focal / DISTANCE) * clamp((DISTANCE / camera.distance) ** 0.4, 0.5, 3) * (layout.isTrueScale ? 0.45 : 1);
  const spotOf = (/** @type {Json} */ record, radius = layout.size(record) * pixels) =>
    ({ record, at: project(record === centre ? [0, 0, 0] : layout.placeOn(record, clock.day)), radius });
  const [large, small] = [[centre, ...orbiters].map((it) => spotOf(it)), rubble.map((it) => spotOf(it, 1.1))];
  spots = [...large, ...small];

  drawNight(camera, 0.55);
  drawZone(pen, project, layout);
  layout.belts.forEach((belt) => drawBelt(pen, project, layout, belt, clock.day));
  for (const { at, radius } of small) if (at[2] > 0) disc(pen, at, radius, "#b9a98f");
  const chosen = addressOf(selected() ?? centre);
  orbiters.forEach((record, at) => drawOrbit(pen, layout.paths[at].map(project), record, record.address === chosen));
  const seen = large.filter((spot) => spot.at[2] > 0).sort((a, b) => b.at[2] - a.at[2]);
  for (const spot of seen) {
    if (isBody(spot.record)) drawBody(pen, layout, spot, large.indexOf(spot));
    else if (isStar(spot.record)) drawStar(pen, spot.at, spot.radius, spot.record, camera.pitch);
    else diamond(pen, spot.at, 4, WARM);
  }
  labels = drawNames(pen, seen, centre, chosen);
  return clock.isPlaying;
}

/** @param {CanvasRenderingContext2D} pen @param {Spot[]} seen @param {Json} centre @param {string} chosen */
function drawNames(pen, seen, centre, chosen) {
  /** @type {Labels<Json>} */
  const names = new Labels(pen, camera);
  names.write(Math.abs(clock.day) < 730 ? `Day ${number(clock.day)}` : `Year ${number(clock.day / 365.25)}`, [9, 24, 1]);
  seen.forEach(({ at, radius }) => names.keepClear(at, radius));
  const rank = (/** @type {Spot} */ { record }) => (record.address === chosen ? 0 : record.host ? 2 : 1);
  for (const { record, at, radius } of seen.filter((it) => it.record !== centre).sort((a, b) => rank(a) - rank(b))) {
    const isChosen = record.address === chosen;
    if (isChosen) ring(pen, at, radius + 4, ACCENT);
    const isFamily = isBody(record) && !isChosen && [" ", "_"].some((gap) => record.name.startsWith(centre.name + gap));
    const look = { gap: radius + 8, color: isChosen ? ACCENT : record.host ? WARM : undefined, owner: record };
    if (isOnScreen(camera, at)) names.write(isFamily ? record.name.slice(centre.name.length + 1) : record.name, at, look);
    else if (isStar(record)) {
      // A companion beyond the edge is pointed to from there.
      const edge = [clamp(at[0], EDGE_PIXELS, camera.width - EDGE_PIXELS), clamp(at[1], EDGE_PIXELS, camera.height - 5 * EDGE_PIXELS), 1];
      disc(pen, edge, 3, record.color);
      names.write(`${record.name}, ${number(record.semi_major_axis_au)} au`, edge, { ...look, gap: 9 });
    }
  }
  return names;
}

/** @param {CanvasRenderingContext2D} pen @param {Orrery} layout @param {Spot} spot @param {number} number Which globe to use. */
function drawBody(pen, layout, { record, at, radius }, number) {
  const surface = surfaces.value?.get(record.address);
  if (!surface) return;
  const planet = isBody(layout.centre) ? layout.centre : record;
  const toStar = unit(scaled(positionOn(planet, clock.day), -1));
  // A little light from the viewer's side keeps a body in front of its star from being a black disc.
  const sun = unit(moved(toStar, camera.axes[2], 0.55));
  // A record with no spin has its moons about the system's plane, so its rings go there too.
  const axes = axesAbout(record.spin_axis ?? poleOf(record.moons?.[0] ?? record));
  (globes[number] ??= new Globe()).draw(camera, surface, { at, radius, axes, sun, ambient: 0.05 });
  // The globe is on the canvas beneath, so the lines over it are rubbed out.
  pen.save();
  pen.globalCompositeOperation = "destination-out";
  disc(pen, at, radius + 1, "#000");
  pen.restore();
  if (record === layout.centre) return;
  record.moons.forEach((/** @type {Json} */ moon, /** @type {number} */ place) => {
    const [across, up] = along(camera.axes, scaled(unit(positionOn(moon, clock.day)), radius + 6 + (14 * place) / Math.max(record.moons.length, 4)));
    if (Math.hypot(across, up) > radius) disc(pen, [at[0] + across, at[1] - up], 1.3, "#c9d2e4");
  });
  if (record.entities?.length > 0) diamond(pen, [at[0] + 0.7 * radius + 3, at[1] - 0.7 * radius - 3], 2.5, WARM);
}

/** @type {import("./stage.js").Scene} */
export const systemScene = {
  camera,
  update,
  draw,
  leave() {
    paced = "";
    surfaces.clear();
    [craft, night].forEach((it) => it.abandon());
  },
  click(x, y) {
    // An asteroid gives way to anything larger.
    const gap = (/** @type {Spot} */ spot) => Math.hypot(spot.at[0] - x, spot.at[1] - y) - spot.radius + (rubble.includes(spot.record) ? 8 : 0);
    const found = labels?.ownerAt(x, y) ?? spots.filter((spot) => spot.at[2] > 0 && gap(spot) < 14).sort((a, b) => gap(a) - gap(b))[0]?.record;
    if (found) amend({ body: addressOf(found) });
  },
  open: () => isBody(selected()) && go("planet", selected().address),
};
