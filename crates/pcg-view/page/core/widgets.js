// Small parts that every panel uses.

import { h, withControl } from "./dom.js";

/** @import { Child, Children } from "./dom.js" */

const ICONS = {
  undo: "M6 3 3 6l3 3M3 6h6.500a3.500 3.500 0 0 1 0 7H7",
  redo: "m10 3 3 3-3 3m3-3H6.500a3.500 3.500 0 0 0 0 7H9",
  dice: "M3 2.500h10l.5.5v10l-.5.5H3l-.5-.5V3zM5.500 5.500h.01M8 8h.01m2.490 2.500h.01m-.01-5h.01m-5.010 5h.01",
  locked: "M3.500 7.500h9v6h-9zM5.500 7.500V5a2.500 2.500 0 0 1 5 0v2.500",
  unlocked: "M3.500 7.500h9v6h-9zM5.500 7.500V4.500a2.500 2.500 0 0 1 4.900-.7",
  close: "m4 4 8 8m0-8-8 8",
  plus: "M8 3.500v9M3.500 8h9",
  minus: "M3.500 8h9",
  play: "M5 3v10l8-5z",
  pause: "M5.500 3.500v9m5-9v9",
  range: "M5 5 2 8l3 3m6-6 3 3-3 3M2 8h12",
  curve: "M2 13c7 0 5-10 12-10",
  link: "m6.500 9.500 3-3M7 4.500l1.300-1.300a3.200 3.200 0 0 1 4.500 4.500L11.500 9M9 11.500l-1.300 1.300a3.200 3.200 0 0 1-4.500-4.500L4.500 7",
  list: "M2.500 4h11M2.500 8h11M2.500 12h7",
  sliders: "M2 4.500h12M2 11.500h12M6 2.500v4m4 3v4",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

/** @param {Child} label @param {() => unknown} onclick @param {Record<string, any>} [props] */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick: () => void onclick(), ...props }, label);
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, any>} [props]
 */
export function iconButton(name, label, onclick, props = {}) {
  return button(icon(name), onclick, { class: "bare", title: label, "aria-label": label, ...props });
}

/**
 * @param {string} label
 * @param {string[]} choices
 * @param {string | undefined} value
 * @param {(choice: string) => void} choose
 * @param {Record<string, any>} [props]
 */
export function select(label, choices, value, choose, props = {}) {
  const onchange = withControl((control) => choose(control.value));
  const options = choices.map((choice) => h("option", { value: choice }, choice));
  const unset = !choices.includes(value ?? "") && h("option", { value: value ?? "", disabled: true }, value ?? "auto");
  return h("select", { key: choices.join(), "aria-label": label, onchange, value: value ?? "", ...props }, unset, options);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function checkbox(label, checked, set) {
  const onchange = withControl((control) => set(control.checked));
  return h("label.check", {}, h("input", { type: "checkbox", checked, onchange }), label);
}

/** @param {string} title @param {Children} content */
export function section(title, ...content) {
  return h("section", { key: title }, h("h2", {}, title), content);
}

/** A part that opens. @param {string} title @param {Children} content */
export function folded(title, ...content) {
  return h("details.group", { key: title }, h("summary", {}, title), content);
}

/** @param {string} label @param {number} share 0 if it is not known. @param {() => unknown} [cancel] */
export function progress(label, share, cancel) {
  return h("div.progress", { role: "status" },
    h("label", {}, label, h("progress", share > 0 ? { key: "known", value: Math.min(share, 1) } : {})),
    cancel && button("Cancel", cancel));
}

/** @param {string} color */
export function dot(color) {
  return h("span.dot", { style: `background: ${color}` });
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
