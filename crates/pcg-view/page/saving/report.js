// The patch report: what new tables do to a saved world.

import { files } from "../core/document.js";
import { h } from "../core/dom.js";
import { nameOf, number, percent, plural } from "../core/format.js";
import { section } from "../core/widgets.js";
import { brief } from "./changes.js";

/** @import { Json } from "../core/server.js" */

const MOST_SHOWN = 6;

/** @param {string} title @param {string[]} lines @param {number} [most] */
function list(title, lines, most = MOST_SHOWN) {
  const shown = lines.length > most ? [...lines.slice(0, most), `and ${number(lines.length - most)} more`] : lines;
  return lines.length > 0 && section(title, h("ul.changes", {}, shown.map((line) => h("li", {}, line))));
}

/** @param {string} title @param {Json} changes */
function share(title, changes) {
  if (!changes) return false;
  const fields = Object.entries(changes.fields).sort((a, b) => b[1].changed - a[1].changed).slice(0, 3);
  const rounded = (/** @type {Json} */ value) => (typeof value === "number" ? number(value) : brief(value));
  const example = (/** @type {[string, Json]} */ [field, { examples: [first] }]) =>
    h("li.dim", {}, nameOf(field).label, first && !Array.isArray(first.after) && `: ${rounded(first.before)} → ${rounded(first.after)} at ${first.address}`);
  return h("div", {},
    h("p", {}, h("b", {}, percent(changes.share)), ` of ${title} change (${number(changes.changed)} of ${number(changes.compared)} compared)`),
    h("ul.changes", {}, fields.map(example)));
}

/** @param {Json} reply */
export function reportOf({ report, has_lanes, needed_rows }) {
  const { rows, stars, bodies, entities, hits, rolls = [], lanes = [], lost = [], notes = [] } = report;
  const isAdopted = files.tables_home === "world";
  const hit = (/** @type {Json} */ it) => `${it.address} (${[...it.landmarks, ...(it.edited ? ["edited"] : [])].join(", ")}): ${it.fields.slice(0, 4).join(", ")}`;
  const lane = (/** @type {Json} */ it) => `${it.style}: ${plural(it.removed.length, "lane")} gone, ${number(it.added.length)} new`;
  return [
    h("p", {}, isAdopted
      ? `These tables go into ${files.world}.`
      : `The tables go to ${files.pack ?? "a download"}. This is what the packs do to the world when they are laid over it.`),
    list(`Rows that go into ${files.world}, because your edits need them`, needed_rows, Infinity),
    section("How much changes", share("stars", stars), share("planets and moons", bodies), share("entities", entities)),
    list("Rows", Object.entries(rows).map(([row, change]) => `${row}: ${change}`)),
    list(isAdopted ? "Kept as they are, until `pcg data release`" : "Edited or landmark systems that change", hits.map(hit)),
    !isAdopted && list("Lost while the packs are laid over it", lost.map((/** @type {Json} */ it) => `${it.address}: ${it.message}`), Infinity),
    list("Rolls that change", rolls),
    list("Lanes", has_lanes ? lanes.map(lane) : stars.fields.position_ly ? ["Stars move, so lanes do too. `pcg data diff` lists them."] : []),
    list("Notes", notes, Infinity),
  ];
}
