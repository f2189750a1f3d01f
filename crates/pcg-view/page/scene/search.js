// Runs the query of the address, a stretch of systems at a time.

import { refresh } from "../core/frame.js";
import { place } from "../core/place.js";
import { addressOf } from "../core/records.js";
import { Resource } from "../core/resource.js";
import { ask, shown, version } from "../core/world.js";

/** @import { Json } from "../core/server.js" */
/** @typedef {{ address: string, name: string, note: string, star: Json }} Match */
/** @typedef {{ key: string, records: string, matches: Match[], next: number | null, systems: number, isComplete: boolean }} Found */

/** A search pauses after this many more matches or systems, until the user says to go on. */
const PAGE = { matches: 100, systems: 200_000 };
/** Each request is sized to take about this long, since one system may hold a million entities. */
const STEP_MS = 300;

/** @type {Resource<Found>} */
export const searched = new Resource();

export function searchGoal() {
  const pages = Math.max(Math.floor(Number(place.params.pages)) || 1, 1);
  return { pages, matches: pages * PAGE.matches, systems: Math.min(pages * PAGE.systems, shown.world.stars) };
}

export function stopSearch() {
  searched.stop();
  refresh();
}

export function followSearch() {
  const [{ find: query, records: asked }, of, goal] = [place.params, shown, searchGoal()];
  if (!query) return searched.clear();
  const key = JSON.stringify([version(), query, asked]);
  if (searched.value && searched.value.key !== key) searched.clear();
  searched.want([key, goal], async (signal, early) => {
    const records = asked ?? (await ask({ op: "records_for", query }, signal, of));
    let found = searched.value ?? { key, records, matches: [], next: 1, systems: 0, isComplete: false };
    // The systems that packs add come after the last that is generated.
    const isWanted = (/** @type {Found} */ it) => it.matches.length < goal.matches && (it.systems < goal.systems || it.systems === of.world.stars);
    for (let budget = 8; found.next !== null && isWanted(found); ) {
      early(found);
      const [began, limit] = [performance.now(), goal.matches - found.matches.length];
      const reply = await ask({ op: "find", query, records, first: found.next, limit, budget }, signal, of);
      const factor = Math.min(STEP_MS / (performance.now() - began + 1), 8);
      const more = await Promise.all((reply.stars ?? reply.bodies ?? reply.entities).map(async (/** @type {Json} */ it) => ({
        address: addressOf(it),
        name: it.name,
        note: it.blueprint ?? it.type ?? it.host,
        star: reply.stars ? it : await ask({ op: "star", address: it.address }, signal, of),
      })));
      const systems = Math.min((reply.next ?? Infinity) - 1, of.world.stars);
      found = { ...found, matches: [...found.matches, ...more], next: reply.next, systems, isComplete: reply.next === null };
      budget = Math.ceil(Math.min(budget * factor, goal.systems - systems || PAGE.matches));
    }
    return found;
  });
}
