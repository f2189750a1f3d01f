// The planet view, from orbit down to the ground, for a body or for a blueprint's sample planet.

import { doc } from "../core/document.js";
import { byId } from "../core/dom.js";
import { distance } from "../core/format.js";
import { attempt, tell } from "../core/notes.js";
import { amend, arrivals, go, numbersOf, place } from "../core/place.js";
import { current, entity, planet, subject } from "../core/records.js";
import { Resource, settle } from "../core/resource.js";
import { hashOf } from "../core/tree.js";
import { ask, follow, shown, version } from "../core/world.js";
import { projector } from "./camera.js";
import { clock, noteTime, readClock, setClock, tick } from "./clock.js";
import { hasWebGl } from "./gl.js";
import { Globe, loadSurface } from "./globe.js";
import { airOver, drawAir } from "./ground/air.js";
import { Daylight } from "./ground/daylight.js";
import { EYE_M, Flyer, placeOf, upAt } from "./ground/flyer.js";
import { Land } from "./ground/land.js";
import { downhillFrom, footholdNear, liveliestNear } from "./ground/landing.js";
import { drawNeighbours, followNeighbours, neighbours, sunRadius } from "./ground/neighbours.js";
import { ACCENT, diamond, Labels, ring, WARM } from "./marks.js";
import { brightest, chosenStar, drawNight, followNight, night, starAt } from "./night.js";
import { cameraMoved } from "./stage.js";
import { across, along, clamp, dot, mix, rise, scaled } from "./vector.js";

/** @import { Json } from "../core/server.js" */
/** @import { Lens } from "./camera.js" */

/** The widths of the maps: at once, then sharp, then for a close look. */
const [COARSE, SHARP, CLOSE] = [256, 1024, 2048];
const SECONDS_A_TURN = 80;
/** Between these heights, in radii, the globe and its clouds dissolve into the ground's own tiles. */
const DISSOLVE = [0.22, 0.6];
const FLYING_M = 500;
/** The camera starts this far west of noon, so that the light shows relief and a landing is in the morning. */
const MORNING_DEG = 38;
const NAMED_STARS = 10;

/** @type {Resource<import("./globe.js").Surface>} */
export const surface = new Resource();
/** @type {Resource<Daylight>} */
export const daylight = new Resource();
/** The record of the place under the camera. @type {Resource<Json>} */
export const underfoot = new Resource();
export const camera = new Flyer();
/** @type {Globe | undefined} */
let globe;
/** @type {{ key: string, land: Land } | undefined} */
let ground;
/** @type {Labels<number> | undefined} */
let labels;
let [arrival, shownSubject, isPlaced] = [-1, "", false];

export const canLand = () => hasWebGl && isPlaced && surface.value?.values.bands < 1;
const sunNow = () => daylight.value?.sunAt(clock.day) ?? [0, 0, 1];
export const isDark = () => dot(sunNow(), camera.up) < -0.08;
/** @param {number[]} direction In the galaxy's axes. */
export const isUp = (direction) => camera.seesSky(along(daylight.value?.axesAt(clock.day) ?? camera.axes, direction));
/** Whether the sky is dark enough for them. */
export const showsStars = () => isPlaced && surface.value && airOver(camera, surface.value.values, sunNow(), 1).darkness > 0.5;

function update() {
  if (place.view === "planet" && current.value && !planet() && !current.isLoading) return go("system", current.value.system.star.id, { body: current.value.address }, false);
  const [of, world, name] = [subject(), shown, `${place.view} ${place.id}`];
  if (name !== shownSubject) leave();
  if (arrival !== arrivals) isPlaced = false;
  [arrival, shownSubject] = [arrivals, name];
  if (!of) return leave();
  surface.want([version(), of], async (signal, early) => {
    const coarse = await loadSurface(of, COARSE, signal, world);
    if (!hasWebGl) return coarse;
    early(coarse);
    await settle(signal);
    const sharp = await loadSurface(of, SHARP, signal, world);
    // From the ground only the clouds of these maps show.
    if (!camera.isInOrbit) return sharp;
    early(sharp);
    return loadSurface(of, CLOSE, signal, world);
  });
  daylight.want([version(), of], async (signal) => new Daylight(await ask({ op: "daylight", of }, signal, world)));
  followNight(current.value?.system.star.id ?? 1);
  if (!surface.value || !daylight.value) return;
  const { values, ring_radii: rings } = surface.value;
  camera.fit(1000 * values.radius_km, values.bands >= 1, rings?.[1] ?? 0);
  if (!isPlaced) arrive(daylight.value);
  followGround(of, values);
  followNeighbours();
  if (place.params.land && canLand() && entity.value?.lat !== undefined) {
    amend({ land: undefined });
    touchDown(upAt(entity.value.lat, entity.value.lon), EYE_M);
  }
}

/** @param {Daylight} light */
function arrive(light) {
  isPlaced = true;
  if (!readClock()) clock.daysASecond = light.turnDays / SECONDS_A_TURN;
  const [lat, lon] = placeOf(light.sunAt(clock.day));
  camera.set(numbersOf("camera", 5) ?? [clamp(lat + 15, -60, 60), lon - MORNING_DEG, camera.orbitAltitude, 0, 0]);
  noteTime();
}

/** @param {Json} of @param {Json} values */
function followGround(of, values) {
  if (!canLand()) return underfoot.clear();
  // A save, or a change to another planet, leaves this one's tiles as they are.
  const key = JSON.stringify([values, hashOf(doc.tables.scatter)]);
  if (key !== ground?.key) {
    ground?.land.dispose();
    ground = { key, land: new Land(values) };
  }
  // The maps may still be of the look before a change, and tiles must not mix two.
  const world = shown;
  const exact = surface.isLoading ? { ...of, overrides: values } : of;
  ground.land.ask = (question, signal) => ask({ op: "ground", of: exact, ask: question }, signal, world);
  if (camera.isInOrbit) underfoot.clear();
  else if (!camera.flight && camera.isAt(place.params.camera)) follow(underfoot, { op: "ground", of, ask: { op: "points", places: [[camera.lat, camera.lon]] } });
}

function leave() {
  [surface, daylight, underfoot, neighbours].forEach((it) => it.clear());
  ground?.land.dispose();
  [ground, isPlaced, camera.flight, camera.groundM] = [undefined, false, undefined, 0];
}

/** @param {number[]} up @param {number} altitude @param {number} [heading] */
function touchDown(up, altitude, heading) {
  setClock({ isPlaying: false });
  camera.flyTo(up, altitude, heading);
  cameraMoved();
  byId("marks").focus();
}

/** From orbit it finds flat, dry ground. From lower down it lands just there. @param {number} altitude @param {number[]} [spot] Left out, any in sight. */
function landNear(altitude, spot) {
  if (!camera.isInOrbit) return touchDown(spot ?? camera.up, altitude);
  const [of, from] = [subject(), arrivals];
  const askGround = (/** @type {Json} */ question) => ask({ op: "ground", of, ask: question });
  return attempt(async () => {
    const [lat, lon] = placeOf(spot ?? (await liveliestNear(askGround, camera.up)) ?? camera.up);
    const site = await footholdNear(askGround, lat, lon);
    const heading = site && (await downhillFrom(askGround, site, camera.radius));
    if (from !== arrivals) return;
    if (!site) tell("No flat, dry ground was found, so this landing is on whatever is there.");
    touchDown(upAt(site?.lat ?? lat, site?.lon ?? lon), altitude, heading);
  });
}

export const land = () => landNear(EYE_M);
export const fly = () => landNear(FLYING_M);

export function leaveGround() {
  camera.flyTo(camera.up, camera.orbitAltitude);
  cameraMoved();
}

/** On a planet that keeps one face to its sun, night is a place. @param {boolean} wantsDay */
export function turnToward(wantsDay) {
  const [lat, lon] = placeOf(sunNow());
  camera.flyTo(upAt(lat + 15, lon - (wantsDay ? MORNING_DEG : 150)), camera.altitude);
  cameraMoved();
}

/** The camera's lens, in the galaxy's axes. @returns {Lens} */
function spaceLens() {
  const own = daylight.value?.axesAt(clock.day) ?? camera.axes;
  return { axes: camera.axes.map((it) => across(own, it)), focal: camera.focal, width: camera.width, height: camera.height };
}

/** @param {CanvasRenderingContext2D} pen @param {number} seconds */
function draw(pen, seconds) {
  const [light, maps] = [daylight.value, surface.value];
  if (!light || !maps || !isPlaced) return false;
  const days = tick(seconds);
  // From orbit the planet turns beneath the camera. Lower down, the camera turns with it.
  if (camera.isInOrbit && !camera.flight && days > 0) camera.drift((-360 * days) / light.turnDays);
  const { values } = maps;
  const [sun, space] = [sunNow(), spaceLens()];
  const far = ground ? rise(DISSOLVE[0], DISSOLVE[1], camera.altitude / camera.radius) : 1;
  const isSettling = far < 1 && Boolean(ground?.land.prepare(camera, seconds));
  const drift = (values.wind_deg_day * clock.day) / 360;
  globe ??= new Globe();
  const air = airOver(camera, values, sun, 1 - far);
  const pose = { eye: scaled(camera.eye, 1 / camera.radius), sun, drift };

  drawNight(space, air.darkness * mix(1, 0.6, far));
  const others = drawNeighbours(space, air.darkness).filter((it) => isUp(it.direction) && (air.darkness > 0.5 || it.pixels > 3));
  if (far < 1 && maps.ring_radii) globe.drawFrom(camera, maps, { ...pose, shares: [0, 1 - far] });
  drawAir(camera, air, { clouds: globe.cloudsOf(maps), drift, sunRadius: sunRadius(light.sunDistanceAu(clock.day)) });
  if (far < 1) ground?.land.draw(camera, air);
  if (far > 0) globe.drawFrom(camera, maps, { ...pose, shares: [far, far] });
  labels = new Labels(pen, camera);
  drawMarks(pen, labels, space);
  if (!camera.isInOrbit) for (const { name, at, pixels } of others) labels.write(name, at, { gap: pixels + 9, color: WARM });
  return clock.isPlaying || isSettling;
}

/** @param {CanvasRenderingContext2D} pen @param {Labels<number>} names @param {Lens} space */
function drawMarks(pen, names, space) {
  const [project, chosen, site] = [projector(space), chosenStar(), entity.value];
  const waiting = ground?.land.waiting ? " · refining…" : "";
  if (!camera.isInOrbit) names.write(camera.isWalking ? `W A S D walk · Shift runs · drag looks${waiting}` : `${distance(camera.altitude)} up · W A S D fly · Q and E sink and rise${waiting}`, [9, 24, 1], { color: "#fff" });
  if (chosen) {
    const at = project(chosen.direction);
    if (at[2] > 0) ring(pen, at, 9, ACCENT);
    names.write(chosen.star.name, at, { gap: 14, color: ACCENT, owner: chosen.id });
  }
  if (site?.lat !== undefined && dot(upAt(site.lat, site.lon), camera.eye) > 0.999 * camera.radius) {
    const at = projector(camera, camera.eye)(scaled(upAt(site.lat, site.lon), camera.radius + site.height_m));
    if (at[2] > 0) diamond(pen, at, 5, WARM);
    names.write(site.name, at, { color: WARM });
  }
  if (camera.isInOrbit || !showsStars()) return;
  const others = brightest(isUp).filter((star) => star.id !== chosen?.id);
  others.slice(0, NAMED_STARS).forEach((star) => names.write(star.name, project(star.direction), { owner: star.id }));
}

/** @type {import("./stage.js").Scene} */
export const planetScene = {
  camera,
  update,
  draw,
  leave() {
    leave();
    night.abandon();
  },
  walk: (step, seconds) => camera.walk(step, seconds),
  anchor: (x, y) => camera.groundAt(x, y),
  click(x, y) {
    const id = showsStars() ? (labels?.ownerAt(x, y) ?? starAt(spaceLens(), x, y, isUp)) : undefined;
    amend({ sky: id?.toString() });
  },
  open(x, y) {
    const spot = camera.groundAt(x, y);
    if (place.params.sky) go("system", place.params.sky);
    else if (spot && canLand()) void landNear(EYE_M, spot);
  },
};
