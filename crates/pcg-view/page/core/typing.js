// Boxes for text. Each shows the document's value, except while it holds text that has not been taken.

import { h, withControl } from "./dom.js";
import { refresh } from "./frame.js";
import { Mistake } from "./numbers.js";

/** What has been typed over which value, by the box's label. @type {Map<string, { text: string, over: string, mistake?: string }>} */
const typed = new Map();

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} take It throws a `Mistake` to refuse the text, which then stays.
 * @param {Record<string, any>} [props]
 */
export function textBox(label, value, take, props = {}) {
  if (typed.get(label)?.over !== value) typed.delete(label);
  const commit = () => {
    const own = typed.get(label);
    if (!own) return;
    try {
      take(own.text.trim());
      typed.delete(label);
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      own.mistake = error.message;
    }
    refresh();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter") {
      // Otherwise this same key would answer any question that the text raises.
      event.preventDefault();
      commit();
    }
    if (event.key === "Escape") dropTyping();
  };
  const oninput = withControl((control) => typed.set(label, { text: control.value, over: value }));
  const { text = value, mistake = "" } = typed.get(label) ?? {};
  return [
    h("input", { type: "text", value: text, "aria-label": label, "aria-invalid": mistake ? "true" : undefined, "data-box": "", autocomplete: "off", spellcheck: false, oninput, onkeydown, onchange: commit, ...props }),
    mistake && h("p.mistake", { role: "alert" }, mistake),
  ];
}

/** The boxes on the page that hold text which is not in the document. */
export function untaken() {
  return [...document.querySelectorAll("[data-box]")].filter((box) => typed.has(box.getAttribute("aria-label") ?? ""));
}

/** Takes whatever is being typed, and gives the label of a box that refuses its text. */
export function commitTyping() {
  untaken().forEach((box) => box.dispatchEvent(new Event("change")));
  return untaken()[0]?.getAttribute("aria-label");
}

export function dropTyping() {
  typed.clear();
  refresh();
}

/** Whether Ctrl+Z is about the letters in a box, and not the document. @param {EventTarget | null} target */
export function hasOwnUndo(target) {
  if (!(target instanceof HTMLInputElement) || !["text", "search"].includes(target.type)) return false;
  return "box" in target.dataset ? untaken().includes(target) : target.value !== "";
}
