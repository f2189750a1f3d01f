// The flat parts of the system view: stars, orbits, belts and the habitable zone.

import { isBody } from "../core/records.js";
import { ACCENT, trace } from "./marks.js";

/** @import { Json } from "../core/server.js" */
/** @import { Orrery } from "./orrery.js" */
/** @typedef {(point: number[]) => number[]} Project */

const RUBBLE = 1100;

/** @param {number} radius @param {number} turns */
const onCircle = (radius, turns) => [radius * Math.cos(2 * Math.PI * turns), 0, -radius * Math.sin(2 * Math.PI * turns)];

/** @param {CanvasRenderingContext2D} pen @param {Project} project @param {Orrery} layout */
export function drawZone(pen, project, layout) {
  const edges = layout.zone.map((au) => Array.from({ length: 129 }, (_, step) => project(onCircle(layout.reach(au), step / 128))));
  pen.beginPath();
  for (const edge of edges) {
    pen.moveTo(edge[0][0], edge[0][1]);
    trace(pen, edge);
  }
  Object.assign(pen, { fillStyle: "#3ecf8e1f", strokeStyle: "#3ecf8e48", lineWidth: 1 });
  // A band that passes behind the camera has no outline to fill.
  if (edges.flat().every((point) => point[2] > 0)) pen.fill("evenodd");
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {number[][]} path @param {Json} record @param {boolean} isChosen */
export function drawOrbit(pen, path, record, isChosen) {
  pen.beginPath();
  trace(pen, path);
  pen.setLineDash(isBody(record) ? [] : [3, 5]);
  Object.assign(pen, { strokeStyle: isChosen ? ACCENT : "#8fa6d455", lineWidth: isChosen ? 1.4 : 1 });
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * These specks are only shading. A belt's own asteroids, if it has any, are drawn over them.
 * @param {CanvasRenderingContext2D} pen @param {Project} project @param {Orrery} layout @param {Json} belt @param {number} day
 */
export function drawBelt(pen, project, layout, belt, day) {
  const scatter = (/** @type {number} */ seed) => Math.abs(Math.sin(seed) * 43758.5453) % 1;
  pen.fillStyle = belt.kind === "ice" ? "#a9cdf0" : "#c4ab8c";
  for (let speck = 1; speck <= RUBBLE; speck++) {
    const au = belt.inner_au + ((belt.outer_au - belt.inner_au) * (scatter(speck) + scatter(speck * 1.7))) / 2;
    const yearDays = 365.25 * Math.sqrt(au ** 3 / layout.centre.mass_sun);
    const [x, y, depth] = project(onCircle(layout.reach(au), scatter(speck * 2.3) + ((day / yearDays) % 1)));
    pen.globalAlpha = 0.15 + 0.55 * scatter(speck * 3.1);
    if (depth > 0) pen.fillRect(x - 0.6, y - 0.6, 1.2, 1.2);
  }
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {number} reach @param {Record<number, string>} stops */
function halo(pen, reach, stops) {
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, reach);
  for (const [share, tint] of Object.entries(stops)) light.addColorStop(Number(share), tint);
  pen.fillStyle = light;
  pen.fillRect(-reach, -reach, 2 * reach, 2 * reach);
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} at @param {number} radius @param {Json} star @param {number} pitch The camera's. */
export function drawStar(pen, [x, y], radius, { color, stage, type }, pitch) {
  pen.save();
  pen.translate(x, y);
  if ([stage, type].includes("black-hole")) {
    // It has no light of its own, so it is shown by the ring that it bends, and by a disc round it.
    halo(pen, 2 * radius, { 0: "#000", 0.48: "#000", 0.52: "#fff1d8", 0.6: "#ff9a3c90", 1: "#ff5a1400" });
    pen.scale(1, Math.max(Math.abs(Math.sin(pitch)), 0.12));
    halo(pen, 4 * radius, { 0.42: "#ffe9c400", 0.48: "#ffe9c4e0", 0.64: "#ff8a2c90", 1: "#a0200000" });
  } else {
    const heart = stage === "brown-dwarf" ? color : "#fff";
    halo(pen, 5 * radius, { 0: heart, 0.13: heart, 0.195: color, 0.215: `${color}90`, 0.32: `${color}40`, 0.55: `${color}12`, 1: `${color}00` });
  }
  pen.restore();
}
