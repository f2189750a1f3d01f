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
/** Reading and writing take turns, or this page's own save would look like someone else's. */
let turn = Promise.resolve();

/** @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const outcome = turn.then(work);
  turn = outcome.then(() => {}, () => {});
  return outcome;
}

/** Takes in any change on disk. */
export function look() {
  return inTurn(async () => {
    const { revision, error, jobs } = await post("/status", {});
    if (takeProgress(jobs) || diskError !== (error ?? "")) refresh();
    diskError = error ?? "";
    if (revision !== files.revision) takeFiles(await post("/files", {}));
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
  setTimeout(poll, POLL_MS);
}

export async function connect() {
  /** @type {Files} */
  const fresh = await post("/files", {});
  const key = JSON.stringify([fresh.pack, fresh.world, fresh.asked]);
  try {
    start(fresh, JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined);
    addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify(stored())));
  } catch (error) {
    console.warn(`unsaved changes will not outlast a reload: ${messageOf(error)}`);
    start(fresh);
  }
  setTimeout(poll, POLL_MS);
}
