// Unsaved changes and conflicts, as lists to read.

import { files, takeBack, unsaved } from "../core/document.js";
import { h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { exact } from "../core/numbers.js";
import { isTable } from "../core/tree.js";
import { folded, iconButton } from "../core/widgets.js";

/** @import { Json } from "../core/server.js" */
/** @import { Difference } from "../core/tree.js" */

const MOST_UNFOLDED = 6;
const LONGEST_VALUE = 60;
/** How many keys of a path name the thing that is changed: a row, an address or a setting. @type {Record<string, number>} */
const OWNER_DEPTH = { tables: 3, edits: 2, trials: 2, settings: 2 };

/** @param {string[]} path */
function ownerOf([part, first, second]) {
  if (part === "tables") return `${first} › ${second}`;
  return { edits: `Edits to ${first}`, trials: `Locks on the sample of ${first}` }[part] ?? `The ${first === "stars" ? "star count" : first}`;
}

/** The unsaved changes of each row, address or setting. */
export function changeGroups() {
  /** @type {Map<string, Difference[]>} */
  const groups = new Map();
  for (const change of unsaved()) {
    const owner = ownerOf(change.path);
    groups.set(owner, groups.get(owner) ?? []).get(owner)?.push(change);
  }
  return groups;
}

/** @param {Json} value */
export function brief(value) {
  if (value === undefined || value === null) return "none";
  if (isTable(value)) return plural(Object.keys(value).length, "key");
  const text = typeof value === "number" ? exact(Number(value.toPrecision(9))) : typeof value === "string" ? value : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** @param {Difference} change */
function line({ path, before, after }) {
  const key = path.slice(OWNER_DEPTH[path[0]]).join(".");
  const what = isTable(before ?? after) && !(before && after) ? (after ? "added" : "removed") : [h("s", {}, brief(before)), " → ", h("b", {}, brief(after))];
  return h("li.spread", {}, h("span", {}, key && h("code", {}, key), " ", what), key && iconButton("undo", `Take back ${path.slice(1).join(".")}`, () => takeBack([path])));
}

export function changeList() {
  const { pack, world, tables_home: home } = files;
  const group = (/** @type {[string, Difference[]]} */ [owner, changes]) => {
    const lines = h("ul.changes", {}, changes.map(line));
    return h("section", { key: owner },
      h("div.spread", {}, h("h3", {}, owner), iconButton("undo", `Take back all of ${owner}`, () => takeBack(changes.map((it) => it.path)))),
      changes.length > MOST_UNFOLDED ? folded(plural(changes.length, "value"), lines) : lines);
  };
  const homes = { pack, world, download: "a download" };
  return [
    h("p.dim", {}, `Save writes the tables to ${homes[home]}, and ${files.is_saved ? "edits" : "the seed, galaxy and edits"} to ${world ?? "a download"}.`),
    unsaved().length === 0 ? h("section", {}, "Nothing is unsaved.") : [...changeGroups()].map(group),
  ];
}

/** @param {Difference[]} conflicts */
export function conflictList(conflicts) {
  const row = (/** @type {Difference} */ { path, before, after }) =>
    h("tr", {}, h("td", {}, h("code", {}, path.slice(1).join("."))), h("td", {}, brief(before)), h("td", {}, brief(after)));
  return h("table", {}, h("tr", {}, h("th", {}, "Value"), h("th", {}, "In the file"), h("th", {}, "Mine")), conflicts.map(row));
}
