// The keys that work anywhere on the page.

import { redo, undo } from "../core/document.js";
import { byId } from "../core/dom.js";
import { isAsking } from "../core/question.js";
import { dropTyping, hasOwnUndo } from "../core/typing.js";
import { save } from "../saving/save.js";

/** @param {() => void} travel */
export function throughHistory(travel) {
  dropTyping();
  travel();
}

/** @param {KeyboardEvent} event */
export function onShortcut(event) {
  const { target } = event;
  const isInBox = target instanceof HTMLInputElement && ["text", "search"].includes(target.type);
  const [key, hasControl] = [event.key?.toLowerCase(), event.ctrlKey || event.metaKey];
  if (hasControl && key === "s") void save();
  else if (isAsking()) return;
  else if (hasControl && ["z", "y"].includes(key) && !hasOwnUndo(target)) throughHistory(key === "y" || event.shiftKey ? redo : undo);
  else if (!hasControl && key === "/" && !isInBox) byId("search").focus();
  else if (key === "escape" && !isInBox) byId("marks").focus();
  else return;
  event.preventDefault();
}
