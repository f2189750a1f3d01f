// A record as a sheet to read, with what matters first. A field that is not listed here goes under "More".

import { h } from "../core/dom.js";
import { number, percent } from "../core/format.js";
import { isBelt, isStar } from "../core/records.js";
import { dot, section } from "../core/widgets.js";
import { facts } from "./facts.js";
import { description, entityList, market } from "./lived.js";

/** @import { Json } from "../core/server.js" */
/** @import { Child } from "../core/dom.js" */

const GROUPS = {
  "At a glance": "faction region population mass_sun radius_sun luminosity_sun temperature_k gravity_m_s2 pressure_bar air biosphere habitability radius_km inner_au outer_au mass_kg age_gyr habitable_zone_au biome height_m",
  Surface: "liquid liquid_fraction ice_fraction volcanism radiation",
  Orbit: "semi_major_axis_au year_days day_hours tidally_locked in_habitable_zone eccentricity axial_tilt_deg",
};
const ELSEWHERE = "name address id kind planets moons rings composition atmosphere traits data surface fields entities entity_counts";
const MOST_SHARES = 6;

/** @param {Json} record @returns {string} */
export function kindOf(record) {
  const kind = isStar(record) ? `${record.spectral_type ?? record.class} ${record.type}` : isBelt(record) ? "belt" : record.kind;
  return kind.replaceAll("-", " ");
}

/** @param {string} title @param {Child} subtitle @param {string} [color] */
export function heading(title, subtitle, color) {
  return h("div.heading", {}, h("h1", {}, color && dot(color), title), h("p.dim", {}, subtitle));
}

/** @param {string} title @param {Record<string, number> | undefined} parts */
function shares(title, parts) {
  const largest = Object.entries(parts ?? {}).sort((a, b) => b[1] - a[1]).slice(0, MOST_SHARES);
  const chips = largest.map(([symbol, share]) => h("span.chip", {}, h("b", {}, symbol), percent(share)));
  return largest.length > 0 && section(title, h("div.chips", {}, chips));
}

/** @param {Json} record */
export function sheet(record) {
  const known = (/** @type {string[]} */ keys) => Object.entries(record)
    .filter(([key, value]) => keys.includes(key) && value !== null)
    .sort((a, b) => keys.indexOf(a[0]) - keys.indexOf(b[0]));
  const group = (/** @type {string} */ title, /** @type {[string, Json][]} */ fields, start = "") => fields.length > 0 && section(title, facts(fields, record, start));
  const listed = [ELSEWHERE, ...Object.values(GROUPS)].join(" ").split(" ");
  const ring = (/** @type {Json} */ it) => h("p", {}, `${number(it.inner_km)} to ${number(it.outer_km)} km, ${percent(it.opacity)} opaque`);
  const [first, ...rest] = Object.entries(GROUPS).map(([title, keys]) => group(title, known(keys.split(" "))));
  return [
    description(record),
    group("Particulars", Object.entries(record.fields ?? {}), "fields."),
    first,
    entityList(record),
    market(record),
    group("Traits", Object.entries(record.traits ?? {}), "traits."),
    group("Game data", Object.entries(record.data ?? {}), "data."),
    rest,
    shares("Atmosphere", record.atmosphere),
    shares("Composition", record.composition),
    record.rings?.length > 0 && section("Rings", record.rings.map(ring)),
    h("details.more", {}, h("summary", {}, "More"), facts(known(Object.keys(record).filter((key) => !listed.includes(key))), record)),
  ];
}
