// Saving the document: to the files that the server was given, or else as downloads.

import { isLeaving, isOffline, look, waiting, write } from "../core/disk.js";
import { conflicts, doc, draftOf, files, settleConflicts, unsaved } from "../core/document.js";
import { h } from "../core/dom.js";
import { refresh } from "../core/frame.js";
import { attempt, tell } from "../core/notes.js";
import { question } from "../core/question.js";
import { post } from "../core/server.js";
import { differences } from "../core/tree.js";
import { commitTyping, untaken } from "../core/typing.js";
import { download } from "../core/widgets.js";
import { conflictList } from "./changes.js";
import { reportOf } from "./report.js";

/** @import { Document } from "../core/document.js" */

/** What a save is busy with. */
export let saving = "";
/** The last document that went into downloads. @type {Document | undefined} */
let downloaded;

/** @param {string[]} parts */
const touches = (...parts) => unsaved().some(({ path }) => parts.includes(path[0]));

export const canSave = () => touches("settings", "tables", "edits") || Boolean(files.side?.is_behind);

/** Whether closing the tab would lose anything. */
export function wouldLoseWork() {
  if (isLeaving) return false;
  return waiting.length > 0 || untaken().length > 0 || (unsaved().length > 0 && (touches("trials") || !downloaded || differences(downloaded, doc).length > 0));
}

export async function save() {
  if (saving) return;
  const refused = commitTyping();
  if (refused) return tell(`Nothing was saved, because what is typed in “${refused.replace(", exactly", "")}” cannot be used. Mend it, or press Escape there.`, true);
  saving = "Saving…";
  await attempt(async () => {
    await look().catch((error) => Promise.reject(isOffline ? new Error("Nothing was saved, because pcg has stopped.") : error));
    const notes = (await settled()) && canSave() ? await saveAll(doc) : [];
    if (touches("trials")) notes.push("No file holds the locks on a blueprint's sample planet; Keep makes a blueprint of them.");
    tell(notes.join(" "));
  });
  saving = "";
  refresh();
}

/** Asks about values that changed on disk too, and says whether that is settled. */
export async function settled() {
  if (conflicts().length === 0) return true;
  const [theirs, mine] = ["Take the file's", "Keep mine"];
  const choice = await question("The files changed beneath your changes", conflictList(conflicts()), [theirs, mine]);
  if (choice) settleConflicts(choice === mine);
  return Boolean(choice);
}

/** @param {Document} own Work may go on meanwhile. @returns {Promise<string[]>} */
async function saveAll(own) {
  const { pack, world, tables_home: home, is_saved, side, asked, revision } = files;
  const [draft, hasTables] = [draftOf(own), touches("tables")];
  // A seed that was picked at random would be lost with the process.
  const hasWorld = touches("settings", "edits") || Boolean(side) || (home === "world" && hasTables) || (!is_saved && !asked);
  if (!(await reviewed(draft))) return [];
  const [notes, written] = /** @type {string[][]} */ ([[], []]);
  if (hasTables && home === "download") {
    download("pack.toml", (await post("/pack", { draft })).text);
    notes.push("Downloaded pack.toml.");
  }
  if (hasWorld && !world) {
    download("world.toml", (await post("/api", { draft, request: { op: "world_text" } })).text);
    notes.push("Downloaded world.toml, which holds all of this world.");
  }
  if (notes.length > 0) {
    downloaded = own;
    notes.push("To save in place, start with --save-pack FILE.");
  }
  const savesPack = hasTables && home === "pack";
  if (savesPack) {
    await write("/save/pack", draft, revision, { tables: own.tables });
    written.push(String(pack));
  }
  if (hasWorld && world) {
    const parts = { settings: own.settings, edits: own.edits, ...(home === "world" && { tables: own.tables }) };
    await write("/save/world", savesPack ? { ...draft, changes: [] } : draft, savesPack ? files.revision : revision, parts);
    written.push(world);
    if (!is_saved) notes.push(`Any command gives this world with --world ${world}.`);
  }
  return written.length > 0 ? [`Saved ${written.join(" and ")}.`, ...notes] : notes;
}

/** Shows what new tables do to a world file, and says whether to go on. @param {unknown} draft */
async function reviewed(draft) {
  if (files.side?.is_behind) {
    const body = h("p", {}, `${files.world} holds other tables than the packs now give, because one of them was changed elsewhere. Saving replaces its tables with those on screen.`);
    return question(`Bring ${files.world} up to date?`, body, ["Save"]);
  }
  if (!files.is_saved) return true;
  saving = "Comparing…";
  refresh();
  const reply = await post("/report", { draft });
  saving = "Saving…";
  return !reply || question("What this changes in the world", reportOf(reply), ["Save"]);
}
