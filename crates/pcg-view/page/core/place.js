// Where the user is, kept in the address bar: `#/system/42?seed=7&body=42.3`.
//
// The address also names the world. That part is only written from the document, and is read only
// from a link that came from elsewhere, so Back never changes the work.

import { doc, files } from "./document.js";
import { busyWith, refresh } from "./frame.js";
import { changeSettings, starCount } from "./settings.js";
import { hashOf } from "./tree.js";
import { shown } from "./world.js";

/** @typedef {Record<string, string | undefined>} Params */
/** @typedef {{ view: string, id: string, params: Params }} Place */

const NEED_ID = ["system", "planet", "blueprint"];
const MAY_HAVE_ID = ["loot", "levels"];
const OWN_ENTRY = "pcg";

/** @type {Place} */
export let place = { view: "galaxy", id: "", params: {} };
/** Rises when the user arrives by a link or the back button, and the camera should follow. */
export let arrivals = 0;
/** The world that a link from elsewhere named. @type {Params | undefined} */
let linked;
/** Where the user last was in each view. @type {Record<string, Place>} */
const lastIn = {};
let written = "";

/** @returns {Params} */
function worldParams() {
  const { seed, galaxy } = doc.settings;
  const contents = { tables: doc.tables, edits: doc.edits, trials: doc.trials ?? {} };
  return { seed, galaxy, stars: String(starCount()), preset: shown.world?.preset, tables: hashOf(contents).toString(36) };
}

/** How the world of the link that was opened differs from this one. */
export function linkDifferences() {
  const own = worldParams();
  const keys = Object.keys(own).filter((key) => own[key] && linked?.[key] && linked[key] !== own[key]);
  // Once they have agreed, a later difference is the user's own change.
  if (keys.length === 0 && own.preset) linked = undefined;
  return keys.map((key) => (key === "tables" ? "other tables or edits" : `${key} ${linked?.[key]}, not ${own[key]}`));
}

export function forgetLink() {
  linked = undefined;
  refresh();
}

/** @param {string} view @param {string | number} [id] @param {Params} [params] */
export function link(view, id = "", params = {}) {
  const pairs = Object.entries({ ...params, ...worldParams() }).filter(([, value]) => value);
  const query = String(new URLSearchParams(pairs.map(([key, value]) => [key, String(value)])));
  return `#/${view}${id ? `/${encodeURIComponent(id)}` : ""}?${query.replaceAll("%2C", ",")}`;
}

/** A link to a view as the user left it. @param {string} view @param {Params} [params] */
export function linkBack(view, params = {}) {
  return link(view, lastIn[view]?.id, { ...lastIn[view]?.params, ...params });
}

/** @param {string} view @param {string | number} [id] @param {Params} [params] @param {boolean} [isStep] */
export function go(view, id, params, isStep = true) {
  history[isStep ? "pushState" : "replaceState"](OWN_ENTRY, "", link(view, id, params));
  readPlace();
}

/** Changes part of the view. @param {Params} params @param {boolean} [isStep] Whether Back undoes it. */
export function amend(params, isStep = false) {
  place = { ...place, params: { ...place.params, ...params } };
  const hash = link(place.view, place.id, place.params);
  if (isStep && hash !== location.hash) history.pushState(OWN_ENTRY, "", hash);
  writePlace();
  refresh();
}

/** Also keeps the address in step with the document. */
export function writePlace() {
  const hash = link(place.view, place.id, place.params);
  // An address that has just changed is about to be read.
  if (hash !== location.hash && location.hash === written) history.replaceState(OWN_ENTRY, "", hash);
  if (hash === location.hash) written = hash;
  lastIn[place.view] = place;
}

export function readPlace() {
  written = location.hash;
  const [path, query] = location.hash.slice(2).split("?");
  const [view, id = ""] = path.split("/");
  const { seed, galaxy, stars, preset, tables, ...params } = Object.fromEntries(new URLSearchParams(query));
  const isKnown = MAY_HAVE_ID.includes(view) || (NEED_ID.includes(view) && id !== "");
  // This decodes as `decodeURIComponent` does, but never throws.
  const decoded = new URLSearchParams(`id=${id}`).get("id") ?? "";
  place = isKnown ? { view, id: decoded, params } : { view: "galaxy", id: "", params };
  if (history.state !== OWN_ENTRY) void busyWith(followLink({ seed, galaxy, stars, preset, tables }));
  history.replaceState(OWN_ENTRY, "");
  arrivals += 1;
  refresh();
}

/** @param {Params} world */
async function followLink(world) {
  linked = undefined;
  const { seed = doc.settings.seed, galaxy = doc.settings.galaxy } = world;
  const wanted = { ...doc.settings, seed, galaxy };
  const count = Number(world.stars);
  if (Number.isSafeInteger(count) && count > 0 && count !== starCount({ ...doc, settings: wanted })) wanted.stars = count;
  if (!files.is_saved) await changeSettings(wanted);
  linked = { ...world, stars: world.stars && String(count) };
}

/** A parameter's finite numbers, if it has this many. @param {string} name @param {number} count */
export function numbersOf(name, count) {
  const numbers = place.params[name]?.split(",").map(Number);
  return numbers?.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}
