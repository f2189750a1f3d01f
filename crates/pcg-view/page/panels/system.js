// The details beside a system.

import { h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { amend, go, link, place } from "../core/place.js";
import { addressOf, current, hostAt, isBelt, isBody, planetsOf, selected, sunOf, titleOf } from "../core/records.js";
import { button, dot } from "../core/widgets.js";
import { shown } from "../core/world.js";
import { openTab } from "../editor/editor.js";
import { heading, kindOf, sheet } from "./sheet.js";

/** @import { Json } from "../core/server.js" */

/** Says so, if changes to the tables do not reach this system. */
export function keptNote() {
  return shown.atlas.kept.includes(current.value?.system.star.id)
    && h("p.dim.after", {}, "This system is kept on earlier tables, because it is edited or a landmark. `pcg data release` frees it.");
}

export function systemDetails() {
  const chosen = selected();
  if (!current.value || !chosen) return false;
  const { system } = current.value;
  const { star, companions, planets, belts } = system;
  const host = hostAt(addressOf(chosen));
  const isOpen = (/** @type {Json} */ planet) => `${host?.address}.`.startsWith(`${planet.address}.`);
  const item = (/** @type {Json} */ record, isMoon = false) => {
    const color = record.color ?? (isBelt(record) ? "#c4ab8c" : record.in_habitable_zone ? "#3ecf8e" : "#66738f");
    const note = [isBelt(record) ? "" : (record.kind ?? record.type), record.population > 0 ? "inhabited" : ""].filter(Boolean).join(", ");
    const label = [dot(color), h("span", {}, titleOf(record)), h("small", {}, note)];
    return h("li", { class: isMoon ? "moon" : "" }, button(label, () => amend({ body: addressOf(record) }), { "aria-current": record === host }));
  };
  const family = (/** @type {Json} */ planet) => [item(planet), h("li", {}, h("ul", {}, isOpen(planet) && planet.moons.map((/** @type {Json} */ moon) => item(moon, true))))];
  const sun = isBody(chosen) ? sunOf(system, chosen) : chosen;
  const show = (/** @type {Json} */ centre, body = addressOf(chosen)) => go("system", star.id, { body, moons: centre?.address });
  const hasSatellites = chosen.moons?.length > 0 || (isBody(chosen) && chosen.entities?.length > 0);
  return [
    heading(star.name, `${plural(planetsOf(system).length, "planet")} · ${star.code}`),
    h("ul.list", {}, item(star), planets.map(family), belts.map((/** @type {Json} */ it) => item(it)), companions.map((/** @type {Json} */ it) => [item(it), it.planets?.map(family)])),
    keptNote(),
    heading(titleOf(chosen), `${kindOf(chosen)} · ${addressOf(chosen)}`),
    h("div.actions", {},
      isBody(chosen) && h("a.button.primary", { href: link("planet", chosen.address) }, "Open planet"),
      chosen.lat !== undefined && h("a.button.primary", { href: link("planet", host.address, { body: chosen.address, land: "here" }) }, "Land here"),
      place.params.moons && button("Show the planets", () => show(undefined, isBody(host) ? host.address.split(".").slice(0, 2).join(".") : undefined)),
      hasSatellites && place.params.moons !== chosen.address && button(chosen.moons?.length > 0 ? `Show ${plural(chosen.moons.length, "moon")}` : "Show its orbit", () => show(chosen)),
      sun.planets?.length > 0 && place.params.moons !== sun.address && button(`Show the planets of ${sun.name}`, () => show(sun)),
      !isBelt(chosen) && button("Edit", () => openTab("Edit"), { "aria-label": `Edit ${chosen.name}` })),
    sheet(chosen),
  ];
}
