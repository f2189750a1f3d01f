// Controls for any value of the tables, chosen by its schema. No key is named here but `weight` and `pools`.

import { change, doc, files, isUnsaved, takeBack } from "../core/document.js";
import { h, withControl, withFields } from "../core/dom.js";
import { nameOf, percent } from "../core/format.js";
import { tell } from "../core/notes.js";
import { Mistake } from "../core/numbers.js";
import { rowOf } from "../core/rows.js";
import { valueAt, valueIn } from "../core/tree.js";
import { textBox } from "../core/typing.js";
import { iconButton, select } from "../core/widgets.js";
import { schema } from "../core/world.js";
import { formFor, formsOf, keysOf, kindOf, startOf } from "./schema.js";
import { slider } from "./slider.js";

/** @import { Json } from "../core/server.js" */
/** @import { Child } from "../core/dom.js" */
/**
 * @typedef {object} Slot A value, and the way to change it.
 * @property {Json} schema
 * @property {Json} value
 * @property {Json} saved
 * @property {string[]} path
 * @property {string} [hidden] A key that has its controls elsewhere, at any depth.
 * @property {(value: Json, gesture?: string) => void} [replace] Set within a list, which a pack can only replace whole.
 */

/** @param {Slot} slot @param {Json} value Undefined takes it out. @param {string} [gesture] */
const set = (slot, value, gesture) => (slot.replace ? slot.replace(value, gesture) : change([[["tables", ...slot.path], value]], gesture));

/** @param {Json} form @param {string} key */
const schemaAt = (form, key) => valueAt(form.properties, key) ?? (form.additionalProperties || {});

/** @param {Slot} slot @param {string} key @param {Json} own The schema of that key. @returns {Slot} */
function inner(slot, key, own = schemaAt(formFor(slot.schema, slot.value), key)) {
  const { value } = slot;
  const replace = (/** @type {Json} */ next, /** @type {string | undefined} */ gesture) => set(slot, Array.isArray(value)
    ? value.toSpliced(Number(key), 1, ...(next === undefined ? [] : [next]))
    : Object.fromEntries(Object.entries({ ...value, [key]: next }).filter(([, it]) => it !== undefined)), gesture);
  const isWhole = slot.replace || Array.isArray(value);
  // A pool is a spawn table in its turn, which a schema with no references cannot say.
  const isPool = slot.path[0] === "table" && slot.path.at(-1) === "pools" && slot.path.length % 2 === 1;
  return { schema: isPool ? schema.properties.table.additionalProperties : own, value: valueAt(value, key), saved: valueAt(slot.saved, key), path: [...slot.path, key], hidden: slot.hidden, replace: isWhole ? replace : undefined };
}

/** The slot of a table, or of anything in it. @param {string[]} path @returns {Slot} */
export function slotAt([name, ...keys]) {
  const table = { schema: schema.properties[name], value: doc.tables[name], saved: files.document.tables[name], path: [name] };
  if (keys.length === 0 || table.schema.properties) return keys.reduce((slot, key) => inner(slot, key), table);
  const [id, ...rest] = keys;
  return rest.reduce((slot, key) => inner(slot, key), { ...inner(table, id), value: rowOf(table.value, id), saved: rowOf(table.saved, id) });
}

/** The controls for each key of a table. @param {Slot} slot @param {string[]} [others] Keys that have other controls. @returns {Child} */
export function fields(slot, others = []) {
  const [form, elsewhere] = [formFor(slot.schema, slot.value), [...others, slot.hidden]];
  const given = Object.keys(slot.value ?? {});
  const isShown = (/** @type {string} */ key) => given.includes(key) || (schemaAt(form, key).default ?? null) !== null;
  const rank = (/** @type {string} */ key) => (key === "weight" ? 0 : kindOf(formFor(schemaAt(form, key), valueAt(slot.value, key))) === "object" ? 2 : 1);
  const keys = [...new Set([...keysOf(form).filter(isShown), ...given])].filter((key) => !elsewhere.includes(key)).sort((a, b) => rank(a) - rank(b));
  const total = given.reduce((sum, key) => sum + (Number(slot.value[key]?.weight) || 0), 0);
  const odds = (/** @type {string} */ key) => (total > 0 && Number.isFinite(slot.value[key]?.weight) ? percent(slot.value[key].weight / total) : "");
  const add = (/** @type {string} */ key) => set(inner(slot, key), startOf(formsOf(schemaAt(form, key))[0] ?? {}));
  const unset = keysOf(form).filter((key) => !isShown(key) && !elsewhere.includes(key));
  const addNamed = withFields(({ id }) => {
    if (!id || given.includes(id)) return tell("Give it an id that no other here has.", true);
    return given.length > 0 ? set(inner(slot, id), slot.value[given[0]]) : add(id);
  });
  return [
    keys.map((key) => field(inner(slot, key), form.properties ? nameOf(key) : { label: key, unit: "" }, odds(key))),
    unset.length > 0 && select(`Add a key to ${slot.path.join(".")}`, unset, "Add a key…", add, { class: "add" }),
    form.additionalProperties && h("form.inline", { key: given.length, onsubmit: addNamed },
      h("input", { type: "text", name: "id", placeholder: "New id", "aria-label": `New id in ${slot.path.join(".")}` }), h("button", {}, "Add")),
  ];
}

/** @param {Slot} slot @param {{ label: string, unit: string }} name @param {string} odds @returns {Child} */
export function field(slot, { label, unit }, odds = "") {
  const [id, path] = [slot.path.join("."), ["tables", ...slot.path]];
  const shown = { ...slot, value: slot.value ?? slot.schema.default, saved: slot.saved ?? slot.schema.default };
  const form = formFor(slot.schema, shown.value);
  const forms = formsOf(slot.schema);
  const next = forms[(forms.findIndex((it) => JSON.stringify(it) === JSON.stringify(form)) + 1) % forms.length];
  const isChanged = !slot.replace && isUnsaved(path);
  const isPair = Array.isArray(shown.value);
  const isOwn = slot.replace ? slot.value !== undefined : valueIn(doc, path) !== undefined;
  const head = [
    h("span.name", { title: [id, slot.schema.description].filter(Boolean).join("\n") }, label, unit && h("small", {}, unit), odds && h("small.odds", {}, odds)),
    isChanged && iconButton("undo", `Take back ${id}`, () => takeBack([path])),
    kindOf(form) === "range" && iconButton("range", `${isPair ? "One value" : "A range"} for ${id}`, () => set(slot, isPair ? shown.value[0] : [shown.value, shown.value])),
    forms.length > 1 && iconButton("curve", `Another form for ${id}`, () => set(slot, startOf(next))),
    isOwn && iconButton("close", `Take out ${id}`, () => set(slot, undefined)),
  ];
  const props = { key: id, class: isChanged ? "changed" : "" };
  if (kindOf(form) === "object") return h("details.group", props, h("summary", {}, head), fields(shown));
  return h("div.field", props, h("div.head", {}, head), control(shown, { ...form, unit }), slot.schema.description && h("p.help", {}, slot.schema.description));
}

/** @param {Slot} slot @param {Json} form @returns {Child} */
export function control(slot, form) {
  const { value, saved } = slot;
  const [label, put] = [slot.path.join("."), (/** @type {Json} */ next, gesture = "") => set(slot, next, gesture)];
  const input = (/** @type {object} */ props) => h("input", { "aria-label": label, ...props });
  switch (kindOf(form)) {
    case "choice": return select(label, form.enum, value, put);
    case "boolean": return input({ type: "checkbox", checked: Boolean(value), onchange: withControl((it) => put(it.checked)) });
    case "color": return input({ type: "color", value, oninput: withControl((it) => put(it.value, label)) });
    case "string": return value?.includes?.("\n") ? h("textarea", { "aria-label": label, value, rows: value.split("\n").length, spellcheck: false, oninput: withControl((it) => put(it.value, label)) }) : textBox(label, value ?? "", put);
    case "integer": case "number": return slider(label, form, value ?? startOf(form), Number(saved) || 0, put);
    case "array": return list(slot, form);
    case "object": return h("div.nested", {}, fields(slot));
    case "range": {
      const [low, high] = [saved ?? 0].flat().map((it) => Number(it) || 0);
      if (!Array.isArray(value)) return slider(label, form, value ?? startOf(form), low, put);
      // Each end pushes the other, so that a range is never reversed.
      return [
        slider(`${label}, least`, form, value[0], low || high, (least, gesture) => put([least, Math.max(least, value[1])], gesture)),
        slider(`${label}, most`, form, value[1], high ?? low, (most, gesture) => put([Math.min(most, value[0]), most], gesture)),
      ];
    }
    default: return textBox(label, JSON.stringify(value) ?? "", (text) => put(readJson(text)));
  }
}

/** @param {string} text @returns {Json} */
export function readJson(text) {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    throw new Mistake("Write this value as JSON, with text in quotes.");
  }
}

/** @param {Slot} slot @param {Json} form @returns {Child} */
function list(slot, form) {
  const [items, label] = [/** @type {Json[]} */ (slot.value ?? []), slot.path.join(".")];
  const itemSchema = (/** @type {number} */ at) => form.prefixItems?.[at] ?? form.items ?? {};
  const kind = kindOf(formsOf(itemSchema(0))[0] ?? {});
  const grow = () => set(slot, [...items, items.at(-1) ?? startOf(formsOf(itemSchema(0))[0] ?? {})]);
  return h("div.items", { class: `of-${kind}` },
    items.map((item, at) => control(inner(slot, String(at), itemSchema(at)), formFor(itemSchema(at), item))),
    h("span.ends", {},
      items.length > (form.minItems ?? 0) && iconButton("minus", `Shorten ${label}`, () => set(slot, items.slice(0, -1))),
      items.length < (form.maxItems ?? Infinity) && iconButton("plus", `Lengthen ${label}`, grow)));
}
