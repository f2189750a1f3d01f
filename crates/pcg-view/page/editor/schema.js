// What the tables' JSON Schema says of a key: its forms, its limits and a value to start from.

import { isTable } from "../core/tree.js";
import { clamp } from "../scene/vector.js";

/** @import { Json } from "../core/server.js" */

/** Each form that a value may take. Named choices count as one. @param {Json} schema @returns {Json[]} */
export function formsOf(schema) {
  const forms = schema.anyOf?.flatMap(formsOf) ?? [schema];
  const choices = forms.flatMap((/** @type {Json} */ form) => form.enum ?? form.const ?? []);
  const others = forms.filter((/** @type {Json} */ form) => !form.enum && !form.const);
  return choices.length > 0 ? [{ type: "string", enum: choices }, ...others] : others;
}

/** @param {Json} form @returns {string} */
export function kindOf(form) {
  if (form.enum) return "choice";
  return ["range", "color"].includes(form.format) ? form.format : ([form.type].flat()[0] ?? "any");
}

/** The form that a value has. @param {Json} schema @param {Json} value */
export function formFor(schema, value) {
  const type = Array.isArray(value) ? "array" : typeof value;
  const takes = (/** @type {Json} */ form) => [form.type].flat().some((it) => it === type || (it === "integer" && type === "number"));
  const knows = (/** @type {Json} */ form) => !isTable(value) || !form.properties
    || Object.keys(value).every((key) => key in form.properties && (form.properties[key].const ?? value[key]) === value[key]);
  const forms = formsOf(schema);
  return forms.find((form) => takes(form) && knows(form)) ?? forms.find(takes) ?? forms[0] ?? {};
}

/** The keys that a form names, without those that every table takes. @param {Json} form */
export const keysOf = (form) => Object.keys(form.properties ?? {}).filter((key) => key !== "remove");

/** @param {Json} form @returns {Json} */
export function startOf(form) {
  if (form.default !== undefined && form.default !== null) return form.default;
  const start = (/** @type {Json} */ schema) => startOf(formsOf(schema)[0] ?? {});
  switch (kindOf(form)) {
    case "choice": return form.enum[0];
    case "color": return "#808080";
    case "boolean": return true;
    case "string": return "new";
    case "array": return Array.from({ length: form.minItems ?? 0 }, (_, at) => start(form.prefixItems?.[at] ?? form.items ?? {}));
    case "object": {
      // A patch's schema does not say what is required. A key that may be left out lists its type.
      const isNeeded = (/** @type {Json} */ it) => it.default === undefined && (typeof it.type === "string" || it.format === "range");
      const needed = keysOf(form).filter((key) => key !== "extends" && isNeeded(form.properties[key]) && form.properties[key].type !== "object");
      return Object.fromEntries(needed.map((key) => [key, start(form.properties[key])]));
    }
    default: return clamp(1, form.minimum ?? -Infinity, form.maximum ?? Infinity);
  }
}
