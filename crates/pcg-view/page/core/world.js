// The world on show: the last document that the server could make a world of.

import { doc, draftOf, files } from "./document.js";
import { messageOf } from "./format.js";
import { Resource } from "./resource.js";
import { post, postInTurn } from "./server.js";

/** @import { Json } from "./server.js" */
/**
 * @typedef {object} Shown
 * @property {Json} draft
 * @property {number} revision
 * @property {Json} world The reply to `world`.
 * @property {Json} atlas Its landmarks, factions, kinds of entity and kept systems.
 */

/** @type {Json} */
export let schema;
/** @type {Shown} */
export let shown = { draft: {}, revision: -1, world: undefined, atlas: undefined };
/** Why the document makes no world, if it does not. @type {Resource<string>} */
export const mistake = new Resource();

export async function loadSchema() {
  schema = await post("/api", { request: { op: "schema" } });
}

/** @param {Json} request @param {AbortSignal} [signal] @param {{ draft: Json }} [of] */
export function ask(request, signal, of = shown) {
  return postInTurn({ draft: of.draft, request }, signal);
}

/** Keeps a resource filled with a request's reply. @param {Resource<Json>} resource @param {Json} request */
export function follow(resource, request) {
  const of = shown;
  resource.want([version(), request], (signal) => ask(request, signal, of));
  return resource.value;
}

/** Differs whenever the world on show does. */
export function version() {
  return [shown.revision, shown.draft];
}

export function followDocument() {
  const [wanted, { revision }] = [draftOf(doc), files];
  mistake.want([wanted, revision], async (signal) => {
    const show = async (/** @type {Json} */ draft) => {
      const world = await ask({ op: "world" }, signal, { draft });
      const atlas = await ask({ op: "atlas" }, signal, { draft });
      if (!signal.aborted) shown = { draft, revision, world, atlas };
    };
    try {
      await show(wanted);
      return "";
    } catch (error) {
      // What was on show was made of other files, or there was nothing yet.
      if (shown.revision !== revision) await show(draftOf(files.document));
      return messageOf(error);
    }
  });
}

/** Whether the world on show has none of the unsaved changes. */
export const showsFilesAlone = () => JSON.stringify(shown.draft) === JSON.stringify(draftOf(files.document));
