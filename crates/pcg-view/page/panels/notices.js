// Whatever the user must be told, over the picture. Each notice follows from the state, so none outlasts its cause.

import { diskError, isOffline, waiting } from "../core/disk.js";
import { canUndo, change, conflicts, doc, files, undo } from "../core/document.js";
import { h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { refresh } from "../core/frame.js";
import { note, tell } from "../core/notes.js";
import { forgetLink, link, linkDifferences, place } from "../core/place.js";
import { current, entity } from "../core/records.js";
import { changeSettings, starCount } from "../core/settings.js";
import { isSame } from "../core/tree.js";
import { button, iconButton } from "../core/widgets.js";
import { mistake, shown, showsFilesAlone } from "../core/world.js";
import { settled } from "../saving/save.js";
import { hasWebGl } from "../scene/gl.js";
import { surface } from "../scene/planet.js";

/** @import { Child, Children } from "../core/dom.js" */

/** The settings that the page found on disk, until the user has been told of them. @type {unknown} */
let resumed;

/** @param {string} title @param {string} detail @param {Child} [action] */
function problem(title, detail, action) {
  return h("div.notice.bad", { role: "alert", key: title }, h("div", {}, h("strong", {}, title), h("pre", {}, detail)), action);
}

/** @param {string} text @param {() => void} dismiss @param {Children} actions */
function remark(text, dismiss, ...actions) {
  return h("div.notice", {}, h("div", {}, text), actions, iconButton("close", "Dismiss", dismiss));
}

function whatIsShown() {
  if (!shown.world) return "Nothing can be shown";
  return showsFilesAlone() ? "The view shows the files without your unsaved changes" : "The view shows the world before this mistake";
}

function strandedEdits() {
  const addresses = files.is_saved ? [] : Object.keys(doc.edits).filter((address) => parseInt(address) > starCount());
  const drop = () => change(addresses.map((address) => [["edits", address], undefined]));
  return addresses.length > 0 && problem(`Your edits need more stars. ${whatIsShown()}`,
    `With ${plural(starCount(), "star")} there is no ${addresses.slice(0, 5).join(" or ")}.`, [button("Undo", undo), button("Drop those edits", drop)]);
}

function goingOn() {
  const { asked, side, world } = files;
  resumed ??= Boolean(side) && doc.settings;
  if (!asked || !isSame(resumed, doc.settings)) return false;
  const { seed, galaxy, stars } = doc.settings;
  if (asked.seed === seed && asked.galaxy === galaxy && (asked.stars ?? stars) === stars) return false;
  const dismiss = () => {
    resumed = false;
    refresh();
  };
  return remark(`Going on with the world saved in ${world}. The command line named seed ${asked.seed} and ${asked.galaxy}${asked.stars ? ` with ${plural(asked.stars, "star")}` : ""}.`,
    dismiss, button("Use those", () => changeSettings(asked)));
}

export function notices() {
  const missing = current.error || entity.error || (["planet", "blueprint"].includes(place.view) && surface.error);
  const [said, clashes, otherWorld] = [note(), conflicts().length, linkDifferences()];
  return [
    !hasWebGl && problem("This browser has no WebGL2", "Nothing can be drawn. The panels, the editor and downloads still work."),
    isOffline && problem("pcg has stopped", `Start it as before with --port ${location.port}, and this page goes on with your unsaved changes.`),
    diskError && problem("The files have a mistake. The page goes on with them as they were before it", diskError),
    waiting.length > 0 && h("div.notice", {}, `This tab also holds unsaved changes to ${waiting.join(" and ")}. They come back when pcg is started as it was, with --port ${location.port}.`),
    mistake.value && !isOffline && (strandedEdits() || problem(`A change cannot be used. ${whatIsShown()}`, mistake.value, canUndo() && button("Undo", undo))),
    clashes > 0 && problem("The files changed beneath your changes", `${plural(clashes, "value")} changed both here and on disk.`, button("Choose", settled)),
    missing && !isOffline && problem("There is nothing to show here", missing, h("a", { href: link("galaxy") }, "To the galaxy")),
    otherWorld.length > 0 && remark(`That link is of a different world, so this may not be the same view. It has ${otherWorld.join("; ")}.`, forgetLink),
    goingOn(),
    said && (said.isBad ? problem("That did not work", said.text, iconButton("close", "Dismiss", () => tell(""))) : remark(said.text, () => tell(""))),
  ];
}
