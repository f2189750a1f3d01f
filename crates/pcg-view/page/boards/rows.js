// What the Loot and Levels views share: choosing a row of their table.

import { doc, isUnsaved } from "../core/document.js";
import { h } from "../core/dom.js";
import { link, place } from "../core/place.js";
import { valueAt } from "../core/tree.js";

/** @import { Json } from "../core/server.js" */

/** The row of the address, or a good one to start with. @param {string} name @param {string} usual */
export function chosenRow(name, usual) {
  return [place.id, usual, ...Object.keys(doc.tables[name] ?? {})].find((id) => valueAt(doc.tables[name], id)) ?? "";
}

/** @param {string} name @param {string} chosen @param {string} view */
export function rowList(name, chosen, view) {
  const item = (/** @type {string} */ id) =>
    h("li", {}, h("a", { href: link(view, id, place.params), "aria-current": id === chosen }, h("span", {}, id), isUnsaved(["tables", name, id]) && h("mark", {}, "unsaved")));
  return [
    place.id && place.id !== chosen && h("p.mistake", { role: "alert" }, `There is no ${name} “${place.id}”.`),
    h("ul.list.tall", {}, Object.keys(doc.tables[name] ?? {}).sort().map(item)),
  ];
}

/** The rows of a table that a value names, beneath any of these keys. @param {Json} value @param {string} name @param {string[]} keys @returns {string[]} */
export function namedRows(value, name, keys, isWithin = false) {
  if (typeof value === "string") return isWithin && valueAt(doc.tables[name], value) ? [value] : [];
  return Object.entries(typeof value === "object" ? value : {}).flatMap(([key, it]) => namedRows(it, name, keys, isWithin || keys.includes(key)));
}
