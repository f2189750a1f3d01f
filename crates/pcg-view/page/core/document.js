// The one model of the designer's work: what the files hold, what is on screen, and its history.
//
// A document is whole, not a list of changes. So history needs no care across a save, and what is
// unsaved is simply where the document differs from the files.

import { refresh } from "./frame.js";
import { differences, isSame, merge, startsWith, valueIn, withValue } from "./tree.js";

/** @import { Json } from "./server.js" */
/** @import { Difference } from "./tree.js" */
/** @typedef {{ seed: string, galaxy: string, stars: number | null }} Settings With no count, the galaxy's row has it. */
/**
 * @typedef {object} Document
 * @property {Settings} settings
 * @property {Json} tables With every pack applied.
 * @property {Record<string, Record<string, Json>>} edits Fields by address.
 * @property {Record<string, Record<string, Json>>} [trials] Locks on each blueprint's sample planet. No file holds them.
 */
/**
 * @typedef {object} Files
 * @property {number} revision Changes whenever they are read again.
 * @property {Document} document
 * @property {string | null} folder Where the server was started.
 * @property {string} preset
 * @property {string | null} pack
 * @property {string | null} world The file that edits are saved to.
 * @property {"pack" | "world" | "download"} tables_home
 * @property {boolean} is_saved Whether a saved world fixes the settings.
 * @property {{ is_behind: boolean } | null} side The world beside the pack, once it exists.
 * @property {Settings | null} asked What the command line asked for.
 */

const MAX_UNDO = 200;
/** Changes to one control that come this close together are undone as one. */
const GESTURE_MS = 900;

/** @type {Files} */
export let files;
/** @type {Document} */
export let doc;
/** @type {Document[]} */
let past = [];
/** @type {Document[]} */
let future = [];
/** Where the files changed beneath an unsaved change. @type {string[][]} */
let clashes = [];
let gesture = { name: "", at: 0 };
/** @type {{ from?: Document, to?: Document, list: Difference[] }} */
let known = { list: [] };

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** @param {Document[]} from @param {Document[]} to */
function travel(from, to) {
  const other = from.pop();
  if (!other) return;
  to.push(doc);
  [doc, gesture.name] = [other, ""];
  refresh();
}

/**
 * Makes one step of history.
 * @param {[string[], Json][]} values Each path with its new value. Undefined takes it out.
 * @param {string} [name] The control that is being dragged.
 */
export function change(values, name = "") {
  const next = values.reduce((tree, [path, value]) => withValue(tree, path, value), doc);
  if (differences(doc, next).length === 0) return;
  const at = performance.now();
  if (!name || name !== gesture.name || at - gesture.at > GESTURE_MS) past = [...past.slice(1 - MAX_UNDO), doc];
  [doc, future, gesture] = [next, [], { name, at }];
  refresh();
}

/** Gives these paths the values that the files have. @param {string[][]} paths */
export function takeBack(paths) {
  change(paths.map((path) => [path, valueIn(files.document, path)]));
}

/** Every difference from the files, trials included. */
export function unsaved() {
  if (known.from !== files.document || known.to !== doc) known = { from: files.document, to: doc, list: differences(files.document, doc) };
  return known.list;
}

/** @param {string[]} path */
export const isUnsaved = (path) => unsaved().some((it) => startsWith(it.path, path) || startsWith(path, it.path));

/** The unsaved changes whose values the files changed too. */
export function conflicts() {
  return unsaved().filter(({ path }) => clashes.some((other) => startsWith(path, other) || startsWith(other, path)));
}

/** @param {boolean} keepsOwn */
export function settleConflicts(keepsOwn) {
  if (!keepsOwn) takeBack(conflicts().map((it) => it.path));
  clashes = [];
  refresh();
}

/**
 * Moves the document and its history onto files that were read again.
 * @param {Files} fresh
 * @param {Partial<Document>} [written] What this page has just saved, which is no one else's change.
 */
export function takeFiles(fresh, written = {}) {
  const base = { ...files.document, ...written };
  // Unsaved edits belong to the seed and galaxy that they were made in.
  const holdsSettings = (/** @type {Document} */ own) => !fresh.is_saved && differences(base.edits, own.edits).length > 0;
  const moved = (/** @type {Document} */ own) => merge(base, own, { ...fresh.document, ...(holdsSettings(own) && { settings: base.settings }) });
  const { merged, clashes: more } = moved(doc);
  clashes = [...conflicts().map((it) => it.path), ...more];
  [past, future] = [past, future].map((list) => list.map((own) => moved(own).merged));
  [files, doc, gesture.name] = [fresh, merged, ""];
  refresh();
}

/** A document as the server takes it: how it differs from the files. @param {Document} own */
export function draftOf(own) {
  const all = own === doc ? unsaved() : differences(files.document, own);
  const within = (/** @type {string} */ part) => all.filter(({ path }) => path[0] === part);
  const tree = (/** @type {string} */ part) => within(part).reduce((so, { path, after }) => withValue(so, path.slice(1), after ?? null), {});
  return { ...tree("settings"), changes: within("tables").map(({ path, after }) => [path.slice(1), after ?? null]), edits: tree("edits") };
}

/** The work as JSON, small enough to outlast a reload of the tab. */
export function stored() {
  const brief = (/** @type {Document} */ own) => differences(files.document, own);
  return { settings: files.document.settings, own: brief(doc), past: past.map(brief), future: future.map(brief), clashes };
}

/** @param {Files} fresh @param {ReturnType<typeof stored>} [earlier] */
export function start(fresh, earlier = { settings: fresh.document.settings, own: [], past: [], future: [], clashes: [] }) {
  /** @param {Document} tree @param {Difference[]} list @param {"before" | "after"} side @returns {Document} */
  const made = (tree, list, side) => list.reduce((so, it) => (isSame(valueIn(so, it.path), it[side]) ? so : withValue(so, it.path, it[side])), tree);
  // The files may have changed meanwhile, so the work is set on them as they were, and then moved.
  files = { ...fresh, document: made({ ...fresh.document, settings: earlier.settings }, earlier.own, "before") };
  const whole = (/** @type {Difference[]} */ list) => made(files.document, list, "after");
  [doc, past, future, clashes] = [whole(earlier.own), earlier.past.map(whole), earlier.future.map(whole), earlier.clashes];
  takeFiles(fresh);
}
