// The Edit tab: the fields of the selected star, body or entity. Edits are saved to the world file.

import { change, doc, isUnsaved } from "../core/document.js";
import { h, withFields } from "../core/dom.js";
import { nameOf } from "../core/format.js";
import { tell } from "../core/notes.js";
import { exact, readNumber } from "../core/numbers.js";
import { addressOf, isBelt, isBody, isStar, planet, selected } from "../core/records.js";
import { isTable, valueAt, valueIn } from "../core/tree.js";
import { textBox } from "../core/typing.js";
import { folded, iconButton, section, select } from "../core/widgets.js";
import { schema } from "../core/world.js";
import { readJson } from "./fields.js";
import { formsOf, kindOf } from "./schema.js";

/** @import { Json } from "../core/server.js" */

const FIRST = "name blueprint type faction population mass_sun radius_sun radius_km temperature_k pressure_bar ocean_fraction biosphere semi_major_axis_au".split(" ");
const NOT_FIELDS = ["planets", "moons", "companions", "replaces", "extends", "remove"];
/** The table whose rows a field names. @type {Record<string, string>} */
const ROWS = { blueprint: "blueprint", type: "star", kind: "planet", air: "air", faction: "faction" };

/** @param {string} address @returns {Record<string, Json>} */
export const editsOf = (address) => valueAt(doc.edits, address) ?? {};

/** @param {string} address @param {Record<string, Json>} fields Undefined gives one back to the generator. @param {string} [gesture] */
export function edit(address, fields, gesture) {
  change(Object.entries(fields).map(([field, value]) => [["edits", address, field], value]), gesture);
}

/** The schema of each field that an edit can give this record. @param {Json} record @returns {Record<string, Json>} */
function formsFor(record) {
  const star = schema.properties.system.additionalProperties.properties;
  const typeOf = (/** @type {Json} */ value) => ({ type: typeof value });
  if (!isStar(record) && !isBody(record)) {
    return { name: typeOf(""), ...Object.fromEntries(Object.entries(record.fields ?? {}).map(([key, value]) => [`fields.${key}`, typeOf(value)])) };
  }
  const all = isBody(record) ? star.planets.items.properties : record.address ? star.companions.items.properties : star;
  const known = Object.entries(all).filter(([key]) => !NOT_FIELDS.includes(key) && key in record && !isTable(record[key]));
  return Object.fromEntries([...known.map(([key, it]) => [key, formsOf(it)[0] ?? {}]), ...("faction" in record && !record.address ? [["faction", {}]] : [])]);
}

/** Text is itself, unless it is plainly a number, a flag or JSON. @param {string} text @returns {Json} */
function readAnything(text) {
  return /^(true|false|-?(0|[1-9]\d{0,14})(\.\d+)?|["[{].*)$/.test(text) ? readJson(text) : text;
}

/** @param {Json} record @param {string} key @param {Json} form */
function field(record, key, form) {
  const address = addressOf(record);
  const [own, { label, unit }] = [valueAt(editsOf(address), key), nameOf(key.replace(/^fields\./, ""))];
  const value = own ?? valueIn(record, key.split("."));
  const put = (/** @type {Json} */ next) => edit(address, { [key]: next });
  const [kind, name] = [kindOf(form), `${label} of ${address}`];
  /** @type {Record<string, (text: string) => Json>} */
  const readers = { string: String, color: String, number: (text) => readNumber(text, { ...form, unit }), integer: (text) => readNumber(text, { ...form, isWhole: true }) };
  const text = typeof value === "number" ? exact(own ?? Number(value.toPrecision(Number.isInteger(value) ? 16 : 5))) : typeof value === "string" ? value : JSON.stringify(value ?? undefined);
  const choices = form.enum ?? (Object.hasOwn(ROWS, key) && Object.keys(doc.tables[ROWS[key]] ?? {}));
  const control = choices ? select(name, choices, value ?? "none", put)
    : kind === "boolean" ? select(name, ["yes", "no"], value ? "yes" : "no", (choice) => put(choice === "yes"))
    : textBox(name, text ?? "", (typed) => put(typed ? (readers[kind] ?? readAnything)(typed) : undefined));
  return h("div.edit", { key, class: isUnsaved(["edits", address, key]) ? "changed" : "" },
    h("span.name", { title: [key, form.description].filter(Boolean).join("\n") }, label, unit && h("small", {}, unit), own !== undefined && h("mark", {}, "edited")),
    h("div", {}, control),
    own !== undefined && iconButton("close", `Give ${key} back to the generator`, () => put(undefined)));
}

export function editForm() {
  const record = planet() ?? selected();
  if (!record || isBelt(record)) return h("p.dim", {}, "Select a star, planet, moon or entity to edit it.");
  const [address, forms] = [addressOf(record), formsFor(record)];
  const rank = (/** @type {string} */ key) => (FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length);
  const keys = Object.keys(forms).sort((a, b) => rank(a) - rank(b));
  const isFirst = (/** @type {string} */ key) => FIRST.includes(key) || key.startsWith("fields.") || key in editsOf(address);
  const others = Object.keys(editsOf(address)).filter((key) => !(key in forms) && !key.startsWith("surface."));
  const addData = withFields(({ key, value }) => {
    if (!key || !value) return tell("Give both a key and a value.", true);
    try {
      edit(address, { [`data.${key}`]: readAnything(value) });
    } catch {
      tell("That value starts as JSON does, and is not JSON. Put text in quotes.", true);
    }
  });
  return h("div", { key: address },
    h("h3", {}, record.name),
    h("p.dim", {}, "What follows from a value is worked out again. An empty box gives it back to the generator."),
    keys.filter(isFirst).map((key) => field(record, key, forms[key])),
    section("Your game's data", others.map((key) => field(record, key, {})),
      h("form.inline", { key: others.length, onsubmit: addData },
        h("input", { type: "text", name: "key", placeholder: "owner", "aria-label": "Key", autocomplete: "off" }),
        h("input", { type: "text", name: "value", placeholder: "Ada", "aria-label": "Value", autocomplete: "off" }),
        h("button", {}, "Add"))),
    !keys.every(isFirst) && h("section", {}, folded("All other fields", keys.filter((key) => !isFirst(key)).map((key) => field(record, key, forms[key])))));
}
