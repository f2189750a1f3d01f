// A number's control: a slider, and a box for the exact value.

import { h, withControl } from "../core/dom.js";
import { exact, readNumber } from "../core/numbers.js";
import { textBox } from "../core/typing.js";
import { clamp } from "../scene/vector.js";

/** @import { Json } from "../core/server.js" */

const STEPS = 200;
/** Limits farther apart than this make too coarse a slider, so it covers the saved value's surroundings. */
const WIDEST = 720;
const REACH = 20;

/** @param {number[]} ends @param {number} knee Above this the scale goes by factors. */
const curved = (ends, knee) => ({ ends, to: (/** @type {number} */ value) => Math.asinh(value / knee), from: (/** @type {number} */ along) => knee * Math.sinh(along) });

/** Maps values to a slider's line and back. @param {Json} form Its `reach` gives the ends. @param {number} saved */
function scaleOf({ minimum = -Infinity, maximum = Infinity, reach }, saved) {
  if (reach) return curved(reach, 1);
  const isFine = saved === 0 || Math.abs(saved) * 50 > maximum - minimum;
  if (maximum - minimum <= (isFine ? WIDEST : 1)) return { ends: [minimum, maximum], to: Number, from: Number };
  const size = Math.abs(saved) || (Number.isFinite(maximum) ? Math.min(maximum / 100, 1000) : 1);
  const least = minimum === -Infinity && saved >= 0 ? 0 : Math.max(minimum, -REACH * size);
  return curved([least, Math.min(maximum, REACH * size)], size / 10);
}

/**
 * @param {string} label
 * @param {Json} form
 * @param {number} value
 * @param {number | undefined} saved It sets the scale, which must stay still during a drag.
 * @param {(value: number, gesture?: string) => void} set A drag is a gesture, and is undone as one.
 */
export function slider(label, form, value, saved, set) {
  const { ends, to, from } = scaleOf(form, saved ?? 0);
  const [start, end] = ends.map(to);
  const isWhole = [form.type].flat().includes("integer");
  // A few whole numbers get a step each, so that an arrow key always moves.
  const steps = isWhole && to === Number ? end - start : STEPS;
  const oninput = withControl((control) => {
    const dragged = Number(from(start + ((end - start) * Number(control.value)) / steps).toPrecision(3));
    set(clamp(isWhole ? Math.round(dragged) : dragged, form.minimum ?? -Infinity, form.maximum ?? Infinity), label);
  });
  return h("div.slider", {},
    h("input", { type: "range", min: 0, max: steps, value: Math.round((steps * (to(value) - start)) / (end - start)), oninput, "aria-label": label, "aria-valuetext": exact(value) }),
    textBox(`${label}, exactly`, exact(value), (text) => set(readNumber(text, { ...form, isWhole })), { class: "number", inputmode: "decimal" }));
}
