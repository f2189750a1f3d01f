// Rows of the tables, with what they inherit.

import { isTable, valueAt } from "./tree.js";

/** @import { Json } from "./server.js" */

/** As deep as `extends` may go. */
const MAX_DEPTH = 24;

/** @param {Json} base @param {Json} over @returns {Json} */
function layered(base, over) {
  if (!isTable(over) || !isTable(base)) return over ?? base;
  return Object.fromEntries(Object.keys({ ...base, ...over }).map((key) => [key, layered(valueAt(base, key), valueAt(over, key))]));
}

/** @param {Json} table @param {string} id @returns {Json} */
export function rowOf(table, id, depth = 0) {
  const row = valueAt(table, id);
  return row?.extends && depth < MAX_DEPTH ? layered(rowOf(table, row.extends, depth + 1), row) : row;
}
