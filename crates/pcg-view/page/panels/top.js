// The bar along the top: where the user is, the search box, undo and saving.

import { canRedo, canUndo, redo, undo } from "../core/document.js";
import { h, withFields } from "../core/dom.js";
import { attempt, tell } from "../core/notes.js";
import { link, linkBack, place } from "../core/place.js";
import { current, planet, selected, addressOf } from "../core/records.js";
import { button, icon, iconButton } from "../core/widgets.js";
import { shown } from "../core/world.js";
import { changeGroups } from "../saving/changes.js";
import { canSave, save, saving } from "../saving/save.js";
import { noteTime } from "../scene/clock.js";
import { throughHistory } from "./keys.js";
import { isOpen, setOpen } from "./open.js";
import { lookUp } from "./search.js";

const HINT = "A name, or a query: biosphere > 0";

export function top() {
  const isSpace = !["loot", "levels"].includes(place.view);
  const tab = (/** @type {string} */ name, /** @type {string} */ view, isCurrent = place.view === view) =>
    h("a", { href: linkBack(view), "aria-current": isCurrent ? "page" : undefined }, name);
  const count = canSave() && changeGroups().size;
  return [
    h("a.brand", { href: link("galaxy"), "aria-label": "pcg" }, h("img", { src: "icon.svg", alt: "" })),
    h("nav.views", { "aria-label": "Views" }, tab("Galaxy", "galaxy", isSpace), tab("Loot", "loot"), tab("Levels", "levels")),
    h("nav.trail", { "aria-label": "Where you are" }, trail()),
    h("form", { role: "search", onsubmit: withFields(({ text }) => text && void attempt(() => lookUp(text))) },
      h("input", { id: "search", name: "text", type: "search", placeholder: HINT, "aria-label": "Search", autocomplete: "off", spellcheck: false })),
    iconButton("link", "Copy a link to this view", copyLink),
    iconButton("undo", "Undo", () => throughHistory(undo), { "aria-disabled": !canUndo() }),
    iconButton("redo", "Redo", () => throughHistory(redo), { "aria-disabled": !canRedo() }),
    button(saving || (count ? `Save (${count})` : "Save"), save, { class: "primary", "aria-disabled": !canSave() || Boolean(saving) }),
    button([icon("list"), h("span", {}, "Details")], () => setOpen("details"), { class: "panel", "aria-label": "Details", "aria-pressed": isOpen("details") }),
    button([icon("sliders"), h("span", {}, "Editor")], () => setOpen("editor"), { class: "panel", "aria-label": "Editor", "aria-pressed": isOpen("editor") }),
  ];
}

function copyLink() {
  noteTime();
  return attempt(async () => {
    await navigator.clipboard.writeText(location.href);
    tell(`Copied a link to this view.${canSave() ? " It does not carry your unsaved changes." : ""}`);
  });
}

function trail() {
  const [star, chosen, body] = [current.value?.system.star, selected(), planet()];
  const steps = [[shown.world.galaxy, linkBack("galaxy", star && { star: String(star.id) })]];
  if (star && place.view !== "galaxy") steps.push([star.name, link("system", star.id, { body: addressOf(body ?? chosen) })]);
  if (body) steps.push([body.name, location.hash]);
  if (place.view === "blueprint") steps.push([`blueprint ${place.id}`, location.hash]);
  const isSpace = !["loot", "levels"].includes(place.view);
  document.title = `${isSpace ? steps[steps.length - 1][0] : place.id || place.view} · pcg explorer`;
  return isSpace && steps.map(([name, href], at) => h("a", { href, "aria-current": at === steps.length - 1 ? "page" : undefined }, name));
}
