// The details beside the galaxy: the selected star, a search, who lives where, and a route.

import { h } from "../core/dom.js";
import { plural } from "../core/format.js";
import { amend, link, place } from "../core/place.js";
import { current, planetsOf } from "../core/records.js";
import { button, checkbox, dot, progress, section } from "../core/widgets.js";
import { shown } from "../core/world.js";
import { factionColor, lanes, named, showsLanes, showsTerritory } from "../scene/galaxy-data.js";
import { showNeighbours } from "../scene/galaxy.js";
import { facts } from "./facts.js";
import { description } from "./lived.js";
import { plan, routePlanner } from "./route.js";
import { searchResults } from "./search.js";
import { heading, kindOf } from "./sheet.js";

/** @import { Json } from "../core/server.js" */

const MOST_LISTED = 8;

export function galaxyDetails() {
  const { galaxy, stars, preset, seed } = shown.world;
  const { landmarks, factions } = shown.atlas;
  /** @param {Json} it @param {import("../core/dom.js").Children} label */
  const home = ({ star, address }, ...label) => star && h("li", {}, h("a", { href: link("system", star.id, { body: address }) }, label));
  const bright = (named.value ?? []).slice(0, MOST_LISTED);
  return [
    current.value ? starCard(current.value.system) : heading(galaxy, `${plural(stars, "system")} · ${preset} · seed ${seed}`),
    place.params.find && searchResults(place.params.find),
    layers(),
    factions.length > 0 && section("Factions", h("ul.list", {}, factions.map((/** @type {Json} */ it, /** @type {number} */ at) =>
      home(it, dot(factionColor(at)), h("span", {}, it.name), h("small", {}, it.star?.name))))),
    landmarks.length > 0 && section("Starts and landmarks", h("ul.list.long", {}, landmarks.map((/** @type {Json} */ it) =>
      home(it, h("span", {}, it.id), h("small", {}, it.star?.name))))),
    routePlanner(starItem),
    bright.length > 0 && section("Brightest in view", h("ul.list", {}, bright.map((star) => starItem(star, kindOf(star))))),
  ];
}

function layers() {
  const { factions, has_lanes } = shown.atlas;
  const toggle = (/** @type {string} */ name) => (/** @type {boolean} */ isOn) => amend({ [name]: isOn ? "on" : "off" });
  return (has_lanes || factions.length > 0) && section("Show",
    h("div.actions", {},
      factions.length > 0 && checkbox("Territory", showsTerritory(), toggle("territory")),
      has_lanes && checkbox("Lanes", showsLanes(), toggle("lanes"))),
    lanes.isLoading && progress("Laying lanes…", lanes.progress, () => toggle("lanes")(false)),
    lanes.error && h("p.mistake", {}, lanes.error));
}

/** @param {Json} star @param {string} note */
function starItem(star, note) {
  const label = [dot(star.color), h("span", {}, star.name), h("small", {}, note)];
  return h("li", {}, button(label, () => amend({ star: String(star.id) }, true), { "aria-current": String(star.id) === place.params.star }));
}

/** @param {Json} system */
function starCard(system) {
  const { star, companions } = system;
  const { faction, region, mass_sun, temperature_k, luminosity_sun } = star;
  const all = { faction, region, planets: planetsOf(system).length, companions: companions.length, mass_sun, temperature_k, luminosity_sun };
  return [
    heading(star.name, `${kindOf(star)} · ${star.id}`, star.color),
    description(star),
    facts(Object.entries(all).filter(([, value]) => value !== undefined && value !== null), star),
    h("div.actions", {},
      h("a.button.primary", { href: link("system", star.id) }, "Open system"),
      button("Fly here", () => showNeighbours(star)),
      button("Route from", () => plan({ from: star.name })),
      button("Route to", () => plan({ to: star.name }))),
  ];
}
