// The day on show, whether time runs, and how fast. The address has the `day`, and a `pace` while it runs.

import { amend, numbersOf } from "../core/place.js";
import { prefersStillness } from "./camera.js";

/** How often a running clock is written into the address. */
const NOTE_MS = 1000;

export const clock = { isPlaying: !prefersStillness, day: 0, daysASecond: 1 };
let noted = 0;

/** Exact to about a second. */
export const dayText = () => String(Number(clock.day.toFixed(5)));

export function noteTime() {
  noted = performance.now();
  amend({ day: dayText(), pace: clock.isPlaying ? String(Number(clock.daysASecond.toPrecision(3))) : undefined });
}

/** @param {Partial<typeof clock>} parts */
export function setClock(parts) {
  Object.assign(clock, parts);
  // What is on screen is then just what a link gives.
  if (!clock.isPlaying) clock.day = Number(dayText());
  noteTime();
}

/** Sets the clock from the address, if that has a time, and says whether it has a pace. */
export function readClock() {
  const [day, pace] = ["day", "pace"].map((name) => numbersOf(name, 1)?.[0]);
  if (day !== undefined) Object.assign(clock, { day, isPlaying: Number(pace) > 0 });
  if (Number(pace) > 0) clock.daysASecond = Number(pace);
  return Number(pace) > 0;
}

/** Says how many days have passed. @param {number} seconds */
export function tick(seconds) {
  if (!clock.isPlaying) return 0;
  clock.day += seconds * clock.daysASecond;
  if (performance.now() - noted > NOTE_MS) noteTime();
  return seconds * clock.daysASecond;
}
