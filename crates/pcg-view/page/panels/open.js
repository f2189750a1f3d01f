// Which side panels are open. A narrow window has room for one, beneath the view.

import { refresh } from "../core/frame.js";

const narrow = matchMedia("(width < 1000px)");
narrow.onchange = refresh;

/** @type {Record<string, boolean>} */
const beside = { details: true, editor: true };
let beneath = "details";

/** @param {"details" | "editor"} panel */
export const isOpen = (panel) => (narrow.matches ? beneath === panel : beside[panel]);

/** @param {"details" | "editor"} panel */
export function setOpen(panel, wanted = !isOpen(panel)) {
  if (narrow.matches) beneath = wanted ? panel : "";
  else beside[panel] = wanted;
  refresh();
}
