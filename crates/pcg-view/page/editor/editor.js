// The editor's tabs.

import { h } from "../core/dom.js";
import { refresh } from "../core/frame.js";
import { place } from "../core/place.js";
import { button } from "../core/widgets.js";
import { levelEditor } from "../boards/levels.js";
import { lootEditor } from "../boards/loot.js";
import { setOpen } from "../panels/open.js";
import { changeGroups, changeList } from "../saving/changes.js";
import { editForm } from "./edits.js";
import { lookEditor } from "./look.js";
import { tablesEditor } from "./rows.js";
import { worldEditor } from "./world.js";

/** @type {Record<string, string[]>} */
const TABS = {
  galaxy: ["World", "Tables"],
  system: ["Edit", "World", "Tables"],
  planet: ["Look", "Edit", "Tables"],
  blueprint: ["Look", "Tables"],
  loot: ["Weights", "Tables"],
  levels: ["Recipe", "Tables"],
};

/** The tab last chosen in each view. @type {Record<string, string>} */
const chosen = {};

/** @param {string} name */
export function openTab(name) {
  chosen[place.view] = name;
  setOpen("editor", true);
  refresh();
}

export function editor() {
  /** @type {Record<string, () => import("../core/dom.js").Child>} */
  const pages = { World: worldEditor, Tables: tablesEditor, Edit: editForm, Look: lookEditor, Weights: lootEditor, Recipe: levelEditor, Unsaved: changeList };
  const [open, count] = [chosen[place.view] ?? TABS[place.view][0], changeGroups().size];
  const tab = (/** @type {string} */ name) =>
    button([name, name === "Unsaved" && count > 0 && h("span.count", {}, count)], () => openTab(name), { "aria-label": name, "aria-pressed": name === open });
  return [h("div.tabs", {}, [...TABS[place.view], "Unsaved"].map(tab)), h("div.page", { key: open }, pages[open]())];
}
