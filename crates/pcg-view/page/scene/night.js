// The true sky of a system: each of its brightest stars, and the band of all the others.

import { place } from "../core/place.js";
import { Resource, settle } from "../core/resource.js";
import { ask, follow, shown, version } from "../core/world.js";
import { projector, zoomOf } from "./camera.js";
import { gl, hasWebGl, prepareTexture, Program, WHOLE_VIEW } from "./gl.js";
import { drawInSky, POWERS_A_MAGNITUDE } from "./sky-points.js";
import { Stars } from "./stars.js";
import { length, minus } from "./vector.js";

/** @import { Json } from "../core/server.js" */
/** @import { Lens } from "./camera.js" */
/** @import { Vector } from "./vector.js" */
/** @typedef {{ id: number, direction: Vector, magnitude: number }} Seen */
/** @typedef {(direction: Vector) => boolean} IsUp Whether a direction is clear of the ground. */

const BAND_WIDTH = 1024;
/** About how many stars are found: at once, then in full. */
const COUNTS = [250, 5000];
const NAMED = 40;
/** Stars this much fainter than the last that is named are all drawn alike. */
const DEPTH_MAGNITUDES = 3.8;
const PICK_PIXELS = 14;

/** @type {Resource<{ from: Vector, seen: Seen[], points: ArrayBuffer, names: Json[], band?: ImageBitmap }>} */
export const night = new Resource();
/** @type {Resource<Json>} */
const picked = new Resource();
const stars = new Stars();
/** @type {{ texture: WebGLTexture, image?: ImageBitmap } | undefined} */
let band;
let viewer = 0;

const bandProgram = new Program(WHOLE_VIEW, `in vec3 ray;
  uniform sampler2D band;
  uniform float gain;
  out vec4 color;
  void main() {
    vec3 to = normalize(ray);
    color = vec4(gain * textureLod(band, vec2(0.5 + atan(to.x, -to.z) / 6.2831853, acos(to.y) / 3.1415927), 0.0).rgb, 1);
  }`);

/** @param {number} id The system whose sky it is. */
export function followNight(id) {
  const of = shown;
  if (id !== viewer) night.clear();
  viewer = id;
  if (place.params.sky) follow(picked, { op: "star", address: place.params.sky });
  else picked.clear();
  night.want([version(), id], async (signal, early) => {
    await settle(signal);
    const { position_ly: from } = await ask({ op: "star", address: id }, signal, of);
    const first = { from, ...(await loadStars(id, COUNTS[0], signal, of)), band: night.value?.band };
    if (!hasWebGl) return first;
    early(first);
    // With this limit it lists no star, so the picture is the band alone.
    const picture = await ask({ op: "sky", of: { place: id, magnitude: -30 }, ask: { op: "picture", size: BAND_WIDTH } }, signal, of);
    const banded = { ...first, band: await createImageBitmap(new Blob([picture])) };
    early(banded);
    return { ...banded, ...(await loadStars(id, COUNTS[1], signal, of, first.names)) };
  });
}

/** @param {number} star @param {number} count @param {AbortSignal} signal @param {typeof shown} of @param {Json[]} [known] Their records. */
async function loadStars(star, count, signal, of, known) {
  const numbers = new Float64Array(await ask({ op: "night", star, count }, signal, of));
  const rows = Array.from({ length: numbers.length / 8 }, (_, at) => [...numbers.subarray(8 * at, 8 * at + 8)]);
  const seen = rows.map(([id, x, y, z, magnitude]) => ({ id, direction: [x, y, z], magnitude }));
  // The brightest keep their look when fainter ones arrive.
  const faintest = rows[Math.min(NAMED, rows.length) - 1]?.[4] + DEPTH_MAGNITUDES;
  const names = known ?? (await Promise.all(seen.slice(0, NAMED).map((it) => ask({ op: "star", address: it.id }, signal, of))));
  return { seen, names, points: new Float64Array(rows.flatMap((row) => asPoint(row, faintest))).buffer };
}

/** A star as `Stars` takes it, with its brightness counted from the faintest. @param {number[]} row @param {number} faintest */
function asPoint([id, x, y, z, magnitude, ...color], faintest) {
  const [red, green, blue] = color.map((part) => Math.round(255 * (0.25 + 0.75 * part ** (1 / 2.2))));
  return [id, x, y, z, 1e-4 * 10 ** Math.min(POWERS_A_MAGNITUDE * (faintest - magnitude), 5), (red << 16) | (green << 8) | blue];
}

/** @param {Lens} lens In the galaxy's axes. @param {number} gain 1 on a dark night. */
export function drawNight(lens, gain) {
  if (!night.value || gain <= 0) return;
  const { band: image, points } = night.value;
  if (image) {
    band ??= { texture: gl.createTexture() };
    if (band.image !== image) {
      prepareTexture(band.texture, gl.LINEAR, gl.REPEAT);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, (band.image = image));
    }
    bandProgram.use({ axes: lens.axes.flat(), lens: zoomOf(lens), band: band.texture, gain: 0.8 * gain * gain });
    gl.blendFunc(gl.ONE, gl.ONE);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
  stars.set(points);
  drawInSky(stars, lens, gain);
}

/** The named stars that are above the horizon, brightest first. @param {IsUp} isUp */
export function brightest(isUp) {
  const { seen = [], names = [] } = night.value ?? {};
  return names.flatMap((star, at) => (isUp(seen[at].direction) ? [{ ...star, direction: seen[at].direction }] : []));
}

/** The star of the sky that is selected. */
export function chosenStar() {
  const [star, { seen = [], from = [] } = {}] = [picked.value, night.value];
  const own = seen.find((it) => it.id === star?.id);
  return own && { ...own, star, distance_ly: length(minus(star.position_ly, from)) };
}

/** The id of the star that a pointer most likely means. @param {Lens} lens @param {number} x @param {number} y @param {IsUp} isUp */
export function starAt(lens, x, y, isUp) {
  const project = projector(lens);
  const near = (night.value?.seen ?? []).flatMap(({ id, direction, magnitude }) => {
    const [across, down, depth] = project(direction);
    const away = Math.hypot(across - x, down - y);
    return depth > 0 && away < PICK_PIXELS && isUp(direction) ? [{ id, score: away + 2 * magnitude }] : [];
  });
  return near.sort((a, b) => a.score - b.score)[0]?.id;
}
