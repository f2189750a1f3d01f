// A new row that is valid as it stands, for each table.

import { doc } from "../core/document.js";
import { rowOf } from "../core/rows.js";

/** @import { Json } from "../core/server.js" */

/** For tables that may have no row to copy. @type {Record<string, (id: string) => Json>} */
const FIRST = {
  entity: () => ({ on: "planet", count: 1, place: "orbit" }),
  faction: (id) => ({ name: id, reach: 0.4 }),
  good: () => ({ price: 10, made: [{ amount: 0.5 }], wanted: [{ amount: 0.5 }] }),
  landmark: () => ({ when: "is_planet" }),
  market: () => ({ on: "body", when: "population > 0", spread: 0.05 }),
  name_style: () => ({ starts: [..."bdfghjklmnprstvz"], vowels: [..."aeiou"], middles: [..."bdglmnrstvz"], endings: ["a", "an", "ar", "el", "ia", "is", "on", "or", "os", "um"] }),
  phrase: () => ({ entries: { first: { text: "A quiet place." } } }),
  region: () => ({ centre_ly: [0, 0, 0], radius_ly: 5000 }),
  settlement: () => ({ when: "in_habitable_zone && !gaseous", people: [1000, 1e6] }),
  system: (id) => ({ name: id, position_ly: [0, 0, 0] }),
  table: () => ({ entries: { coin: { weight: 3 }, gem: { weight: 1 } } }),
  trait: () => ({ on: "star", chance: 0.1 }),
};

/** What no two rows may share, so that a copy needs its own. @type {Record<string, (id: string, table: Json) => Json>} */
const OWN = {
  element: (id, table) => ({ symbol: unused(table, "symbol", [2, 3, 4].map((count) => id.charAt(0).toUpperCase() + id.slice(1, count)), (at) => `X${String.fromCharCode(97 + at)}`) }),
  tile: (id, table) => ({ char: unused(table, "char", [...id], (at) => String.fromCharCode(0x3b1 + at)) }),
};

/** @param {Json} table @param {string} key @param {string[]} wishes @param {(at: number) => string} spare */
function unused(table, key, wishes, spare) {
  const taken = Object.keys(table).map((id) => rowOf(table, id)[key]);
  return [...wishes.filter((it) => /^\p{L}+$/u.test(it)), ...Array.from({ length: 26 }, (_, at) => spare(at))].find((it) => !taken.includes(it));
}

/** Rows of these tables stand for one thing or name themselves, so a copy would be wrong. */
const NEVER_COPIED = ["entity", "faction", "landmark", "system"];

/** @param {string} name @param {string} [model] */
export const isCopied = (name, model) => Boolean(model) && !NEVER_COPIED.includes(name);

/** A row of one table does nothing without one of the other, which is added with this id. @type {Record<string, string[]>} */
const PARTNERS = { good: ["market", "port"], market: ["good", "ore"] };

/** @param {string} name The table. @param {string} id @param {string} [model] A row to start from. @returns {[string[], Json][]} */
export function newRows(name, id, model) {
  const [table, [other, otherId] = []] = [doc.tables[name] ?? {}, PARTNERS[name]];
  const row = model && isCopied(name, model) ? { ...table[model], ...OWN[name]?.(id, table) } : (FIRST[name]?.(id) ?? {});
  const isAlone = other && Object.keys(doc.tables[other] ?? {}).length === 0;
  return isAlone ? [[["tables", name, id], row], [["tables", other, otherId], FIRST[other](otherId)]] : [[["tables", name, id], row]];
}
