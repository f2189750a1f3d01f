// The two canvases: sizes them, and turns the mouse, touch and keys into moves of a scene's camera.

import { byId } from "../core/dom.js";
import { busyWith, redraw } from "../core/frame.js";
import { amend, arrivals } from "../core/place.js";
import { gl, hasWebGl, picture, pixelRatio } from "./gl.js";
import { moved } from "./vector.js";

/** @import { Vector } from "./vector.js" */
/**
 * @typedef {object} Scene
 * @property {Pick<import("./camera.js").Camera, "width" | "height" | "orbit" | "pan" | "zoom" | "advance" | "toString"> & { flight: unknown }} camera
 * @property {() => void} update Asks for whatever the place needs.
 * @property {() => void} leave Stops asking.
 * @property {(pen: CanvasRenderingContext2D, seconds: number) => boolean} draw Says whether it moves.
 * @property {(x: number, y: number) => void} [click]
 * @property {(x: number, y: number) => void} [open] Goes into what is selected.
 * @property {(step: Vector, seconds: number) => void} [walk] Moves right, up and ahead, while keys are held.
 * @property {(x: number, y: number) => Vector | undefined} [anchor] What to zoom towards.
 */

const KEY_PIXELS = 24;
const CLICK_PIXELS = 5;
const REST_MS = 150;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** By where the keys are, and not by their letters. @type {Record<string, Vector>} */
const STEPS = { KeyW: [0, 0, 1], KeyS: [0, 0, -1], KeyA: [-1, 0, 0], KeyD: [1, 0, 0], KeyE: [0, 1, 0], KeyQ: [0, -1, 0] };
const RUNNING = 5;
/** A tap moves this far, even if no frame passes while it lasts. */
const TAP_SECONDS = 0.05;

const marks = /** @type {HTMLCanvasElement} */ (byId("marks"));
const pen = /** @type {CanvasRenderingContext2D} */ (marks.getContext("2d"));
/** @type {Scene | undefined} */
let scene;
/** @type {Map<number, number[]>} */
const pointers = new Map();
let travelled = 0;
let moves = 0;
/** @type {Set<string>} */
const held = new Set();
let isRunning = false;

/** @param {Scene | undefined} next */
export function show(next) {
  if (next !== scene) scene?.leave();
  scene = next;
  if (!scene) return;
  Object.assign(scene.camera, { width: marks.clientWidth, height: marks.clientHeight });
  scene.update();
}

/** @param {number} seconds */
export function draw(seconds) {
  if (!scene || !hasWebGl || gl.isContextLost()) return false;
  const { camera } = scene;
  const ratio = pixelRatio();
  Object.assign(camera, { width: marks.clientWidth, height: marks.clientHeight });
  const [width, height] = [camera.width, camera.height].map((side) => Math.max(Math.round(side * ratio), 1));
  for (const canvas of [picture, marks]) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }
  if (camera.flight) {
    camera.advance(seconds);
    cameraMoved();
  }
  if (held.size > 0) walk(seconds);
  pen.reset();
  // Chromium shows the old marks until something is drawn, and clearing does not count.
  pen.fillRect(0, 0, 1, 1);
  pen.scale(ratio, ratio);
  gl.viewport(0, 0, width, height);
  gl.clearColor(0.012, 0.016, 0.03, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.enable(gl.BLEND);
  return scene.draw(pen, seconds) || Boolean(camera.flight) || held.size > 0;
}

/** @param {number} seconds */
function walk(seconds) {
  const step = [...held].reduce((sum, code) => moved(sum, STEPS[code], isRunning ? RUNNING : 1), [0, 0, 0]);
  scene?.walk?.(step, seconds);
  cameraMoved();
}

/** Once the camera has come to rest, it goes into the address, and scenes load what it sees. */
export function cameraMoved() {
  const [move, arrival] = [++moves, arrivals];
  const rest = new Promise((resolve) => setTimeout(resolve, REST_MS)).then(() => {
    if (move === moves && arrival === arrivals && scene && !scene.camera.flight) amend({ camera: String(scene.camera) });
  });
  if (resting++ === 0) busyWith(new Promise((resolve) => (wake = resolve)));
  rest.then(() => --resting === 0 && wake(undefined));
  redraw();
}

let resting = 0;
/** @type {(value: undefined) => void} */
let wake = () => {};

/** @param {number} factor @param {Vector} [anchor] */
export function zoom(factor, anchor) {
  scene?.camera.zoom(factor, anchor);
  cameraMoved();
}

marks.onpointerdown = (event) => {
  marks.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  travelled = 0;
};
marks.onpointermove = (event) => {
  const from = pointers.get(event.pointerId);
  if (!from || !scene) return;
  const to = [event.offsetX, event.offsetY];
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const other = [...pointers.values()].find((it) => it !== from);
  pointers.set(event.pointerId, to);
  travelled += Math.hypot(across, down);
  if (travelled < CLICK_PIXELS) return;
  if (other) {
    const span = (/** @type {number[]} */ it) => Math.hypot(it[0] - other[0], it[1] - other[1]) + 1;
    scene.camera.zoom(span(from) / span(to));
    scene.camera.pan(across / 2, down / 2);
  } else if (event.shiftKey || event.buttons > 1) scene.camera.pan(across, down);
  else scene.camera.orbit(across, down);
  cameraMoved();
};
marks.onpointerup = marks.onpointercancel = (event) => pointers.delete(event.pointerId);
marks.onclick = (event) => {
  // The second click of a double click keeps what the first selected.
  if (travelled < CLICK_PIXELS && event.detail < 2) scene?.click?.(event.offsetX, event.offsetY);
};
marks.ondblclick = (event) => scene?.open?.(event.offsetX, event.offsetY);
marks.oncontextmenu = (event) => event.preventDefault();
marks.onwheel = (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
  zoom(Math.exp(pixels / 400), scene?.anchor?.(event.offsetX, event.offsetY));
};
marks.onkeydown = (event) => {
  if (!scene || event.ctrlKey || event.metaKey || event.altKey) return;
  const { camera } = scene;
  const arrow = ARROWS[event.key];
  isRunning = event.shiftKey;
  if (scene.walk && event.code in STEPS) {
    if (!event.repeat) {
      held.add(event.code);
      walk(TAP_SECONDS);
    }
  } else if (arrow) {
    camera[event.shiftKey ? "pan" : "orbit"](arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
    cameraMoved();
  } else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 1.5 : 1 / 1.5);
  else if (event.key === "s") scene.click?.(camera.width / 2, camera.height / 2);
  else if (event.key === "Enter") scene.open?.(camera.width / 2, camera.height / 2);
  else return;
  event.preventDefault();
};
marks.onkeyup = (event) => {
  held.delete(event.code);
  isRunning = event.shiftKey;
};
marks.onblur = () => held.clear();
new ResizeObserver(redraw).observe(marks);
// The address and the stored document hold all that matters, so the simplest recovery loses nothing.
picture.addEventListener("webglcontextlost", (event) => event.preventDefault());
picture.addEventListener("webglcontextrestored", () => location.reload());
