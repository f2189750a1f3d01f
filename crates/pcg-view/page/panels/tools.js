// The bar under the picture: zoom, height, and the control of time.

import { h, withControl } from "../core/dom.js";
import { duration } from "../core/format.js";
import { readNumber } from "../core/numbers.js";
import { amend, place } from "../core/place.js";
import { textBox } from "../core/typing.js";
import { button, checkbox, iconButton } from "../core/widgets.js";
import { clock, dayText, setClock } from "../scene/clock.js";
import { showWhole } from "../scene/galaxy.js";
import { camera, canLand, daylight, fly, isDark, land, leaveGround, turnToward } from "../scene/planet.js";
import { zoom } from "../scene/stage.js";

/** Farther from day 0, a day's fractions would be lost. */
const DAY_LIMITS = { minimum: -1e12, maximum: 1e12, unit: "days" };

export function tools() {
  const { isPlaying } = clock;
  const zooms = [iconButton("minus", "Zoom out", () => zoom(2)), iconButton("plus", "Zoom in", () => zoom(0.5))];
  if (place.view === "galaxy") return [zooms, button("Whole galaxy", showWhole, { class: "bare" }), h("span.hint", {}, "Drag to turn · scroll to zoom")];
  const play = iconButton(isPlaying ? "pause" : "play", isPlaying ? "Pause" : "Play", () => setClock({ isPlaying: !isPlaying }));
  const setDay = (/** @type {string} */ text) => setClock({ day: readNumber(text, DAY_LIMITS), isPlaying: false });
  const day = h("label.day", {}, "Day", textBox("Day", isPlaying ? "" : dayText(), setDay, { class: "number", placeholder: "go to…" }));
  return place.view === "system" ? [zooms, play, systemTools(), day] : [zooms, heights(), play, timeOfDay(), day];
}

function systemTools() {
  const setPace = withControl((control) => setClock({ daysASecond: 10 ** Number(control.value) }));
  const pace = `${duration(clock.daysASecond)}/s`;
  return [
    h("input", { type: "range", min: -3, max: 6, step: 0.05, value: Math.log10(clock.daysASecond), oninput: setPace, "aria-label": "Speed of time", "aria-valuetext": pace }),
    h("span.pace", {}, pace),
    checkbox("True scale", place.params.scale === "true", (isTrue) => amend({ scale: isTrue ? "true" : undefined })),
  ];
}

function heights() {
  const choice = (/** @type {string} */ label, /** @type {() => unknown} */ act, /** @type {boolean} */ isOn) => button(label, act, { class: "bare", "aria-pressed": isOn });
  return h("span.choices", {}, canLand() && [
    choice("Orbit", leaveGround, camera.isInOrbit),
    choice("Fly", fly, !camera.isInOrbit && !camera.isWalking),
    choice("Walk", land, camera.isWalking),
  ]);
}

function timeOfDay() {
  const light = daylight.value;
  if (!light) return h("span.choices");
  if (light.isStill) return h("span.choices", { title: "One side always faces the sun" }, button(isDark() ? "To the day side" : "To the night side", () => turnToward(isDark()), { class: "bare" }));
  const hour = light.hourAt(camera.lon, clock.day);
  const minutes = Math.round(hour * 60) % 1440;
  const text = `${String(Math.floor(minutes / 60)).padStart(2, "0")}:${String(minutes % 60).padStart(2, "0")}`;
  const setHour = withControl((control) => setClock({ day: light.dayAt(camera.lon, Number(control.value), clock.day), isPlaying: false }));
  return h("span.choices", {},
    h("input", { type: "range", min: 0, max: 24, step: 0.1, value: hour.toFixed(1), oninput: setHour, "aria-label": "Time of day", "aria-valuetext": text }),
    h("span.hour", {}, text));
}
