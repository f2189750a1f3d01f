// A question that must be answered before anything else is done.

import { byId, h, render } from "./dom.js";
import { refresh } from "./frame.js";
import { button } from "./widgets.js";

/** @import { Child } from "./dom.js" */

const dialog = () => /** @type {HTMLDialogElement} */ (byId("question"));

export const isAsking = () => dialog().open;

/**
 * @param {string} title
 * @param {Child} body
 * @param {string[]} choices Cancel is added, and has the focus, so that a stray Enter loses nothing.
 * @returns {Promise<string>} The choice, or nothing.
 */
export function question(title, body, choices) {
  const box = dialog();
  if (box.open) return Promise.resolve("");
  const choice = (/** @type {string} */ label, /** @type {number} */ at) => button(label, () => box.close(label), { class: at === 0 ? "primary" : "" });
  render(box, h("div", { key: title },
    h("h1", { id: "asked" }, title),
    h("div.body", {}, body),
    h("div.actions", {}, button("Cancel", () => box.close(""), { autofocus: "" }), choices.map(choice))));
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => (box.onclose = () => {
    resolve(box.returnValue);
    refresh();
  }));
}
