// The Tables tab: any table's rows with their odds, and the chosen row's controls.

import { change, doc } from "../core/document.js";
import { h, withFields } from "../core/dom.js";
import { number, percent } from "../core/format.js";
import { refresh } from "../core/frame.js";
import { tell } from "../core/notes.js";
import { link } from "../core/place.js";
import { Resource } from "../core/resource.js";
import { rowOf } from "../core/rows.js";
import { valueAt } from "../core/tree.js";
import { button, select } from "../core/widgets.js";
import { follow, schema } from "../core/world.js";
import { fields, slotAt } from "./fields.js";
import { isCopied, newRows } from "./first-rows.js";

/** @import { Json } from "../core/server.js" */

/**
 * Conditions and populations change what these tables' weights come to, so their odds are counted.
 * @type {Record<string, { field: string, sample: number, things: string }>}
 */
const SURVEYS = {
  star: { field: "star.type", sample: 50_000, things: "stars" },
  planet: { field: "kind", sample: 2000, things: "planets and moons" },
  blueprint: { field: "blueprint", sample: 2000, things: "planets and moons" },
};
/** The view that shows a row of each table. @type {Record<string, string>} */
const PREVIEWS = { blueprint: "blueprint", table: "loot", level: "levels" };

/** @type {Resource<Json>} */
const survey = new Resource();
let openTable = "star";
/** The open row of each table. @type {Record<string, string>} */
const chosen = {};

/** @param {string} name @param {string} [id] */
function choose(name, id = chosen[name]) {
  [openTable, chosen[name]] = [name, id];
  refresh();
}

export function tablesEditor() {
  return [
    h("label.spread", {}, "Table", select("Table", Object.keys(schema.properties), openTable, choose)),
    h("div", { key: openTable }, schema.properties[openTable].properties ? fields(slotAt([openTable])) : rowsOf(openTable)),
  ];
}

/** A form that adds a row. @param {string} name @param {string | undefined} model @param {(id: string) => void} open */
export function rowAdder(name, model, open) {
  const add = withFields(({ fresh }) => {
    if (!fresh || valueAt(doc.tables[name], fresh)) return tell("Give the new row an id that no other has.", true);
    change(newRows(name, fresh, model));
    open(fresh);
  });
  const placeholder = isCopied(name, model) ? `A new row, like ${model}` : "A new row";
  return h("form.inline", { key: Object.keys(doc.tables[name] ?? {}).length, onsubmit: add },
    h("input", { type: "text", name: "fresh", placeholder, "aria-label": "Id of a new row", autocomplete: "off" }), h("button", {}, "Add"));
}

/** @param {string} name */
function rowsOf(name) {
  const table = doc.tables[name] ?? {};
  const ids = Object.keys(table).sort();
  const id = ids.includes(chosen[name]) ? chosen[name] : ids[0];
  const { shares, note } = oddsOf(name, table);
  const item = (/** @type {string} */ row) => {
    const share = shares?.get(row) ?? 0;
    const odds = shares && [h("i.bar", { style: `--share: ${share}` }), h("small", {}, share > 0 || !note ? percent(share) : "none seen")];
    return h("li", {}, button([h("span", {}, row), odds], () => choose(name, row), { "aria-current": row === id }));
  };
  return [
    h("p.dim.after", {}, schema.properties[name].additionalProperties.description),
    h("ul.list.long.rows", {}, ids.map(item)),
    note && h("p.dim", {}, note),
    rowAdder(name, id, (fresh) => choose(name, fresh)),
    id && h("section", { key: `${name}.${id}` },
      h("div.spread", {}, h("h3", {}, id),
        name in PREVIEWS && h("a.button", { href: link(PREVIEWS[name], id) }, "Preview"),
        button("Remove", () => change([[["tables", name, id], undefined]]))),
      fields(slotAt([name, id]), name === "galaxy" && id === doc.settings.galaxy ? ["stars"] : [])),
  ];
}

/** @param {string} name @param {Json} table @returns {{ shares?: Map<string, number>, note?: string }} */
function oddsOf(name, table) {
  if (name in SURVEYS) {
    const { field, sample, things } = SURVEYS[name];
    const column = follow(survey, { op: "stats", fields: [field], sample })?.fields[0];
    if (column?.field !== field) return { note: "Counting…" };
    const shares = new Map(column.bins.map((/** @type {Json} */ bin) => [bin.value, bin.share]));
    return { shares, note: `The odds in this world, counted over ${number(column.count)} ${things}.` };
  }
  const weights = Object.keys(table).map((id) => /** @type {const} */ ([id, Number(rowOf(table, id).weight) || 0]));
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return total > 0 ? { shares: new Map(weights.map(([id, weight]) => [id, weight / total])) } : {};
}
