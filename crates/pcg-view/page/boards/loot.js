// The Loot view: a spawn table's odds, beside those of the files, and some rolls of it.

import { change, doc, draftOf, files } from "../core/document.js";
import { h, withFields } from "../core/dom.js";
import { nameOf, number, percent, plural } from "../core/format.js";
import { tell } from "../core/notes.js";
import { readNumber } from "../core/numbers.js";
import { amend, go, place } from "../core/place.js";
import { Resource } from "../core/resource.js";
import { rowOf } from "../core/rows.js";
import { valueAt } from "../core/tree.js";
import { textBox } from "../core/typing.js";
import { button, folded, icon, progress, section, select } from "../core/widgets.js";
import { ask, shown, version } from "../core/world.js";
import { field, fields, slotAt } from "../editor/fields.js";
import { rowAdder } from "../editor/rows.js";
import { heading } from "../panels/sheet.js";
import { chosenRow, namedRows, rowList } from "./rows.js";

/** @import { Json } from "../core/server.js" */

/** Where odds cannot be worked out exactly, they are counted over this many rolls. */
const SIMULATED_ROLLS = 20_000;
const SAMPLE_ROLLS = 12;
const MOST_ITEMS = 300;
/** How the address names a value of the context: `with.level=5`. */
const WITH = "with.";

/** @type {Resource<{ id: string, odds: Json, before: Json, rolls: Json[] }>} */
const rolled = new Resource();

export const leaveLoot = () => rolled.abandon();
const chosen = () => chosenRow("table", "space-loot");

/** A table, and those that it rolls. @param {string} id */
function family(id) {
  const ids = new Set([id]);
  for (const own of ids) namedRows(rowOf(doc.tables.table, own), "table", ["table", "parts"]).forEach((it) => ids.add(it));
  return [...ids];
}

/** What the tables read from the game, with the values that they take if given none. @param {string} id @returns {Record<string, Json>} */
const defaultsOf = (id) => Object.assign({}, ...family(id).toReversed().map((own) => rowOf(doc.tables.table, own)?.context));

/** @returns {Record<string, Json>} */
function given() {
  const own = Object.entries(place.params).filter(([key, text]) => key.startsWith(WITH) && text);
  const read = (text = "") => (text === "true" || text === "false" ? text === "true" : Number.isFinite(Number(text)) ? Number(text) : text);
  return Object.fromEntries(own.map(([key, text]) => [key.slice(WITH.length), read(text)]));
}

export function lootDetails() {
  const id = chosen();
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) => amend({ [WITH + name]: String(value) });
  const control = (/** @type {[string, Json]} */ [name, value]) => {
    const { label, unit } = nameOf(name);
    return h("label.edit", { key: name }, h("span.name", { title: name }, label, unit && h("small", {}, unit)), h("div", {}, typeof value === "boolean"
      ? select(name, ["yes", "no"], value ? "yes" : "no", (choice) => set(name, choice === "yes"))
      : textBox(name, String(value), (text) => set(name, text && typeof value === "number" ? readNumber(text, { unit }) : text))));
  };
  const add = withFields(({ name, value }) => (name && value ? set(name, value) : tell("Give both a name and a value.", true)));
  return [
    heading("Loot", "Spawn and loot tables"),
    rowList("table", id, "loot"),
    rowAdder("table", undefined, (fresh) => go("loot", fresh)),
    id && section("The game's state", Object.entries({ ...defaultsOf(id), ...given() }).map(control),
      h("form.inline", { key: Object.keys(given()).length, onsubmit: add },
        h("input", { type: "text", name: "name", placeholder: "level", "aria-label": "Name in the game's state", autocomplete: "off" }),
        h("input", { type: "text", name: "value", placeholder: "5", "aria-label": "Its value", autocomplete: "off" }), h("button", {}, "Set"))),
  ];
}

export function lootBoard() {
  const [table, context, seed, of] = [chosen(), given(), Number(place.params.roll) || 1, shown];
  if (!table) return h("p.dim", {}, "There are no spawn tables. Add one.");
  rolled.want([version(), table, context, seed], async (signal) => {
    const request = { op: "odds", table, context, rolls: SIMULATED_ROLLS };
    const [odds, before, { rolls }] = await Promise.all([
      ask(request, signal, of),
      of.draft.changes.length > 0 && ask(request, signal, { draft: draftOf(files.document) }).catch(() => undefined),
      ask({ op: "roll", table, context, seed, times: SAMPLE_ROLLS }, signal, of),
    ]);
    return { id: table, odds, before, rolls };
  });
  const { odds, before, rolls } = rolled.value?.id === table ? rolled.value : { odds: undefined, before: undefined, rolls: [] };
  const drop = (/** @type {Json} */ it) => h("span.chip", { title: JSON.stringify(it.stats) }, h("b", {}, it.name ?? it.item), it.count !== 1 && `× ${number(it.count)}`);
  return [
    heading(table, rowOf(doc.tables.table, table).description ?? ""),
    rolled.error && h("pre.bad", { role: "alert" }, rolled.error),
    !odds && rolled.isLoading && progress("Working out the odds…", 0),
    odds && oddsTable(odds, before),
    odds && h("section", {},
      h("div.spread", {}, h("h2", {}, `${SAMPLE_ROLLS} rolls, from seed ${seed}`), button([icon("dice"), "Roll again"], () => amend({ roll: String(seed + 1) }))),
      h("ol.rolls", {}, rolls.map(({ drops }) => h("li", {}, h("div.chips", {}, drops.length > 0 ? drops.map(drop) : h("span.dim", {}, "nothing")))))),
  ];
}

/** @param {Json} odds @param {Json} before The odds of the files, if anything is unsaved. */
function oddsTable(odds, before) {
  const byItem = (/** @type {Json} */ reply) => new Map(reply.items.map((/** @type {Json} */ it) => [it.item, it]));
  const [now, then] = [byItem(odds), byItem(before || odds)];
  const chance = (/** @type {Map<string, Json>} */ items, /** @type {string} */ item) => items.get(item)?.chance ?? 0;
  // In the order of the files' odds, so that a bar stays put while its weight is dragged.
  const items = [...new Set([...then.keys(), ...now.keys()])].sort((a, b) => chance(then, b) - chance(then, a) || chance(now, b) - chance(now, a));
  const most = Math.max(...items.slice(0, MOST_ITEMS).flatMap((item) => [chance(now, item), chance(then, item)]));
  const row = (/** @type {string} */ item) => {
    const [share, was] = [chance(now, item), chance(then, item)];
    const hasMoved = percent(share) !== percent(was);
    return h("tr", { key: item },
      h("th", { scope: "row" }, item),
      h("td.meter", {}, h("i", { style: `width: ${(100 * share) / most}%` }), hasMoved && h("b", { style: `left: ${(100 * was) / most}%` })),
      h("td", {}, percent(share)),
      h("td", { class: share > was ? "up" : "down" }, hasMoved && `was ${percent(was)}`),
      h("td", {}, number(now.get(item)?.mean_count ?? 0)));
  };
  return [
    h("table.odds", { "aria-label": "Odds" },
      h("tr", {}, ["Item", "", "Chance in a roll", "", "Mean count"].map((title) => h("th", {}, title))), items.slice(0, MOST_ITEMS).map(row)),
    h("p.dim.after", {},
      odds.exact ? "These odds are exact. " : `These odds are counted over ${plural(odds.simulated_rolls, "roll")}. `,
      odds.empty_chance > 0 && `${percent(odds.empty_chance)} of rolls give nothing. `,
      items.length > MOST_ITEMS && `${plural(items.length - MOST_ITEMS, "rarer item")} are left out; \`pcg odds\` lists them.`),
  ];
}

/** The weights of a table or pool, and of its own pools. @param {string[]} path @returns {import("../core/dom.js").Child} */
function weights(path) {
  const { entries = {}, pools = {}, mode } = slotAt(path).value ?? {};
  const weight = (/** @type {string} */ id) => {
    const slot = slotAt([...path, "entries", id, "weight"]);
    const unit = entries[id].table ? `→ ${entries[id].table}` : mode === "each" ? "%" : "";
    return field({ ...slot, value: slot.value ?? 1, schema: { ...slot.schema, description: undefined } }, { label: id, unit });
  };
  const add = withFields(({ item }) =>
    (item && !valueAt(entries, item) ? change([[["tables", ...path, "entries", item], { weight: 1 }]]) : tell("Give the item a name that no other here has.", true)));
  const [ids, poolIds] = [entries, pools].map((it) => Object.keys(it).sort());
  return [
    ids.slice(0, MOST_ITEMS).map(weight),
    (ids.length > 0 || poolIds.length === 0) && h("form.inline", { key: ids.length, onsubmit: add },
      h("input", { type: "text", name: "item", placeholder: "A new item", "aria-label": `A new item in ${path.at(-1)}`, autocomplete: "off" }), h("button", {}, "Add")),
    poolIds.map((id) => section(id, weights([...path, "pools", id]))),
  ];
}

export function lootEditor() {
  const id = chosen();
  if (!id) return false;
  const [, ...nested] = family(id);
  return h("div", { key: id },
    h("h3", {}, id), weights(["table", id]),
    nested.length > 0 && section("Tables that it rolls", nested.map((table) => folded(table, weights(["table", table])))),
    h("section", {}, folded("Counts, conditions and all else", fields({ ...slotAt(["table", id]), hidden: "weight" }))));
}
