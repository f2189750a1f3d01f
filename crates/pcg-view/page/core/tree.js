// Trees of JSON that are never changed in place, so that every version of one is cheap to keep.

/** @import { Json } from "./server.js" */
/** @typedef {{ path: string[], before: Json, after: Json }} Difference What is absent is undefined. */

/** Down to this depth, a missing table is the same as an empty one. */
const FRAME_DEPTH = 2;

/** @param {Json} value */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** A table's own value, which a key such as `constructor` must not find elsewhere. @param {Json} table @param {string} key */
export const valueAt = (table, key) => (typeof table === "object" && table && Object.hasOwn(table, key) ? table[key] : undefined);

/** @param {Json} tree @param {string[]} path @returns {Json} */
export const valueIn = (tree, path) => path.reduce(valueAt, tree);

/** @param {string[]} path @param {string[]} start */
export const startsWith = (path, start) => start.every((key, at) => path[at] === key);

/** @param {Json} tree @param {string[]} path @param {Json} value Undefined takes the key out. @returns {Json} */
export function withValue(tree, path, value) {
  if (path.length === 0) return value;
  if (value === undefined && valueIn(tree, path) === undefined) return tree;
  const [key, ...rest] = path;
  const copy = { ...(isTable(tree) ? tree : {}), [key]: withValue(valueAt(tree, key), rest, value) };
  if (copy[key] === undefined) delete copy[key];
  return copy;
}

/** @param {Json} one @param {Json} other @returns {boolean} */
export function isSame(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || typeof other !== "object" || isTable(one) !== isTable(other)) return false;
  return Object.keys({ ...one, ...other }).every((key) => isSame(valueAt(one, key), valueAt(other, key)));
}

/** @param {Json} before @param {Json} after @param {string[]} path @returns {Difference[]} */
export function differences(before, after, path = []) {
  if (before === after) return [];
  const opens = (/** @type {Json} */ it) => isTable(it) || (it === undefined && path.length <= FRAME_DEPTH);
  if (!opens(before) || !opens(after)) return isSame(before, after) ? [] : [{ path, before, after }];
  return Object.keys({ ...before, ...after }).flatMap((key) => differences(valueAt(before, key), valueAt(after, key), [...path, key]));
}

/**
 * Carries what `own` has changed since `base` over to `fresh`.
 * @param {Json} base @param {Json} own @param {Json} fresh
 * @returns {{ merged: Json, clashes: string[][] }} A clash is a path that both changed. `own` wins it.
 */
export function merge(base, own, fresh) {
  let merged = fresh;
  const clashes = [];
  for (const { path: leaf } of differences(base, own)) {
    // One value of a row that `fresh` has removed would make no row, so all of it is carried.
    const gone = leaf.findIndex((_, at) => at >= FRAME_DEPTH && valueIn(fresh, leaf.slice(0, at + 1)) === undefined);
    const path = gone < 0 ? leaf : leaf.slice(0, gone + 1);
    const [old, mine, theirs] = [base, own, fresh].map((tree) => valueIn(tree, path));
    if (!isSame(theirs, old) && !isSame(theirs, mine)) clashes.push(path);
    merged = withValue(merged, path, mine);
  }
  return { merged, clashes };
}

/** @type {WeakMap<object, number>} */
const hashes = new WeakMap();

/** A number that equal trees share, in whatever order their keys are. @param {Json} tree @returns {number} */
export function hashOf(tree) {
  const mixed = (/** @type {string} */ text) => [...text].reduce((hash, it) => Math.imul(hash ^ it.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0;
  if (!isTable(tree)) return mixed(String(JSON.stringify(tree)));
  // An empty table adds nothing, as it does to the differences.
  const part = (/** @type {string} */ key) => hashOf(tree[key]) && mixed(`${key} ${hashOf(tree[key])}`);
  const hash = hashes.get(tree) ?? Object.keys(tree).reduce((sum, key) => (sum + part(key)) >>> 0, 0);
  hashes.set(tree, hash);
  return hash;
}
