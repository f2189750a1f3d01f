// The seed, the galaxy and the star count.

import { change, doc, files } from "./document.js";
import { plural } from "./format.js";
import { question } from "./question.js";
import { rowOf } from "./rows.js";

/** @import { Settings } from "./document.js" */

/** @returns {number} */
export const starCount = (own = doc) => own.settings.stars ?? rowOf(own.tables.galaxy, own.settings.galaxy)?.stars ?? 0;

/** The count goes into the galaxy's row, where a pack can hold it. @param {number} count @param {string} [gesture] */
export function setStarCount(count, gesture) {
  change([[["tables", "galaxy", doc.settings.galaxy, "stars"], count], [["settings", "stars"], null]], gesture);
}

/** Edits belong to one universe, so leaving it takes a question. @param {Partial<Settings>} wanted */
export async function changeSettings(wanted) {
  if (files.is_saved) return;
  const settings = { ...doc.settings, ...wanted };
  const edited = Object.values(doc.edits).filter((fields) => Object.keys(fields).length > 0).length;
  const dropsEdits = edited > 0 && (settings.seed !== doc.settings.seed || settings.galaxy !== doc.settings.galaxy);
  if (dropsEdits) {
    const body = `You have edited ${plural(edited, "place")} here. Another seed or galaxy has other stars, so those edits cannot come along. Undo brings them back.`;
    if (!(await question("Leave your edits behind?", body, ["Change it, and drop the edits"]))) return;
  }
  change([[["settings"], settings], [["edits"], dropsEdits ? {} : doc.edits]]);
}
