// The details beside a planet or a blueprint's sample: the place under the camera, its sky, and its sheet.

import { doc } from "../core/document.js";
import { h } from "../core/dom.js";
import { distance, number } from "../core/format.js";
import { amend, go, link, place } from "../core/place.js";
import { current, isBody, membersOf, planet, selected } from "../core/records.js";
import { button, dot, progress, section, select } from "../core/widgets.js";
import { openTab } from "../editor/editor.js";
import { brightest, chosenStar, night } from "../scene/night.js";
import { camera, canLand, isUp, land, showsStars, surface, underfoot } from "../scene/planet.js";
import { downloads } from "./downloads.js";
import { facts } from "./facts.js";
import { heading, kindOf, sheet } from "./sheet.js";
import { keptNote } from "./system.js";

/** @import { Json } from "../core/server.js" */

const MOST_STARS = 6;

export function planetDetails() {
  const body = planet();
  if (!current.value || !body) return false;
  const [bodies, site] = [membersOf(current.value.system).filter(isBody), selected()];
  // It goes round, so that neither button ever vanishes from under the keyboard.
  const step = (/** @type {string} */ label, /** @type {number} */ by) => {
    const to = bodies.at((bodies.indexOf(body) + by) % bodies.length);
    return bodies.length > 1 && h("a.button", { href: link("planet", to.address), title: to.name }, label);
  };
  return [
    heading(body.name, `${kindOf(body)} · ${body.blueprint} · ${body.address}`),
    h("div.actions", {}, step("Previous", -1), step("Next", 1), landButton(), button("Edit", () => openTab("Edit"), { "aria-label": `Edit ${body.name}` })),
    keptNote(),
    sky(),
    here(),
    site?.lat !== undefined && section(site.name, facts(Object.entries(site.fields ?? {}), site, "fields.")),
    sheet(body),
    downloads(body.address),
  ];
}

export function blueprintDetails() {
  const values = surface.value?.values ?? {};
  const typical = ["temperature_k", "pressure_bar", "radius_km", "liquid_fraction", "ice_fraction", "biosphere", "tidally_locked", "palette"];
  return [
    heading(place.id, `a typical planet · seed ${values.seed ?? ""}`),
    h("div.actions", {}, select("Blueprint", Object.keys(doc.tables.blueprint ?? {}), place.id, (id) => go("blueprint", id)), landButton()),
    sky(),
    here(),
    section("At a glance", facts(typical.filter((key) => values[key] !== undefined && values[key] !== null).map((key) => [key, values[key]]))),
    downloads(place.id),
  ];
}

const landButton = () => canLand() && camera.isInOrbit && button("Land", land, { class: "primary" });

function here() {
  const [spot] = underfoot.value ?? [];
  if (!spot || camera.isInOrbit) return false;
  const { biome, material, water, height_m, temperature_k, rain_mm, koppen } = spot;
  const degrees = (/** @type {number} */ value, /** @type {string} */ sides) => `${Math.abs(value).toFixed(3)}° ${sides[Number(value < 0)]}`;
  const depth = water === "dry" ? {} : { [water]: `${distance(spot.water_depth_m)} deep` };
  const all = { place: `${degrees(spot.lat, "NS")}, ${degrees(spot.lon, "EW")}`, biome, underfoot: material, ...depth, height_m, temperature_k, rain_mm, koppen };
  return section("Here", facts(Object.entries(all).filter(([, value]) => value !== null)));
}

function sky() {
  const [seen, isStarry] = [chosenStar(), !camera.isInOrbit && showsStars()];
  const item = (/** @type {Json} */ star) => h("li", {},
    button([dot(star.color), h("span", {}, star.name), h("small", {}, kindOf(star))], () => amend({ sky: String(star.id) }), { "aria-current": star.id === seen?.star.id }));
  const above = isStarry ? brightest(isUp).slice(0, MOST_STARS) : [];
  return (seen || isStarry) && section("In the sky",
    night.isLoading && progress("Finding fainter stars…", night.progress),
    night.error && h("p.mistake", {}, night.error),
    seen && [
      h("h3", {}, seen.star.name),
      h("p.dim", {}, `${kindOf(seen.star)} · magnitude ${seen.magnitude.toFixed(1)} · ${number(seen.distance_ly)} ly away`),
      h("div.actions", {}, h("a.button.primary", { href: link("system", seen.star.id) }, `Go to ${seen.star.name}`)),
    ],
    h("ul.list.after", { "aria-label": "The brightest stars" }, above.map(item)));
}
