// Keeps the document in step with the files, and keeps the work through a reload of the tab.

import { files, start, stored, takeFiles } from "./document.js";
import { messageOf } from "./format.js";
import { refresh } from "./frame.js";
import { post, takeProgress } from "./server.js";

/** @import { Document, Files } from "./document.js" */

const POLL_MS = 600;

export let isOffline = false;
/** Why the files cannot be used as they now are. */
export let diskError = "";
/** Whether the page is about to load again, with its work kept. */
export let isLeaving = false;
/** The files of the unsaved work that waits in this tab. @type {string[]} */
export let waiting = [];
/** Reading and writing take turns, or this page's own save would look like someone else's. */
let turn = Promise.resolve();

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const outcome = turn.then(work);
  turn = outcome.then(() => {}, () => {});
  return outcome;
}

/** What work is kept under. @param {Files} of */
const keyOf = (of) => JSON.stringify([of.pack, of.world, of.asked, of.folder, of.preset]);

/** Takes in any change on disk. */
export function look() {
  return inTurn(async () => {
    const { revision, error, jobs } = await post("/status", {});
    if (takeProgress(jobs) || diskError !== (error ?? "")) refresh();
    diskError = error ?? "";
    if (revision === files.revision) return;
    const fresh = await post("/files", {});
    if (keyOf(fresh) === keyOf(files)) return takeFiles(fresh);
    // Other files are served here now. The work waits in this tab until its own are again.
    isLeaving = true;
    location.reload();
    throw new Error("pcg now serves other files.");
  });
}

/**
 * @param {string} route
 * @param {unknown} draft
 * @param {number} revision The files that the user saw. If they have changed since, nothing is written.
 * @param {Partial<Document>} written The parts of the document that this saves.
 */
export function write(route, draft, revision, written) {
  return inTurn(async () => takeFiles(await post(route, { draft, revision }), written));
}

async function poll() {
  const hasFailed = document.hidden ? isOffline : await look().then(() => false, () => true);
  if (hasFailed !== isOffline) refresh();
  isOffline = hasFailed;
  if (!isLeaving) setTimeout(poll, POLL_MS);
}

export async function connect() {
  /** @type {Files} */
  const fresh = await post("/files", {});
  const key = keyOf(fresh);
  try {
    const others = Object.keys(sessionStorage).filter((other) => other !== key && JSON.parse(sessionStorage[other]).own.length > 0);
    waiting = others.map((other) => JSON.parse(other)).map(([pack, world, asked]) => pack ?? world ?? `seed ${asked?.seed}`);
    start(fresh, JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined);
    addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(stored())));
  } catch (error) {
    console.warn(`unsaved changes will not outlast a reload: ${messageOf(error)}`);
    start(fresh);
  }
  setTimeout(poll, POLL_MS);
}
