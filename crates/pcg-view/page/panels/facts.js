// A record's fields, in the words and units that people read.

import { doc } from "../core/document.js";
import { h } from "../core/dom.js";
import { AU_KM, celsius, distance, duration, nameOf, number, percent } from "../core/format.js";
import { addressOf, isStar } from "../core/records.js";
import { rowOf } from "../core/rows.js";
import { valueIn } from "../core/tree.js";

/** @import { Json } from "../core/server.js" */

const EARTH = { kg: 5.9722e24, km: 6371, gravity: 9.80665 };
const MOON_KG = 7.342e22;
const JUPITER_KG = 1.8982e27;
const SUN_KM = 695_700;

/** @type {Record<string, string>} */
const LABELS = {
  semi_major_axis_au: "Distance", year_days: "One orbit", day_hours: "One turn", in_habitable_zone: "Habitable zone", habitable_zone_au: "Habitable zone",
  ocean_fraction: "Oceans", liquid_fraction: "Seas", ice_fraction: "Ice", biosphere: "Life", faction: "Held by", inner_au: "From", outer_au: "To",
  temperature_k: "Temperature", pressure_bar: "Air pressure", koppen: "Köppen climate", rain_mm: "Rain a year",
};

/** @param {number} kg */
function mass(kg) {
  if (kg >= 0.2 * JUPITER_KG) return `${number(kg / JUPITER_KG)} × Jupiter`;
  if (kg >= 0.05 * EARTH.kg) return `${number(kg / EARTH.kg)} × Earth`;
  return kg >= 0.001 * MOON_KG ? `${number(kg / MOON_KG)} × the Moon` : `${number(kg / 1000)} tonnes`;
}

/** @type {Record<string, (value: number, record: Json) => string>} */
const WRITERS = {
  mass_kg: mass,
  radius_km: (km) => `${number(km)} km${km > 0.1 * EARTH.km ? ` · ${number(km / EARTH.km)} × Earth` : ""}`,
  radius_sun: (suns) => (suns < 0.05 ? `${number(suns * SUN_KM)} km` : `${number(suns)} × Sun`),
  gravity_m_s2: (it) => `${number(it / EARTH.gravity)} g`,
  temperature_k: (kelvin, record) => (isStar(record) ? `${number(kelvin)} K` : `${celsius(kelvin)} · ${number(kelvin)} K`),
  pressure_bar: (bar) => (bar === 0 ? "none" : bar < 0.01 ? `${number(bar * 1000)} mbar` : `${number(bar)} bar`),
  year_days: duration,
  day_hours: (hours) => duration(hours / 24),
  age_gyr: (it) => `${number(it * 1e9)} years`,
  lifetime_gyr: (it) => `${number(it * 1e9)} years`,
  population: (count) => (count > 0 ? number(count) : "nobody"),
  biosphere: (share) => (share > 0 ? `${percent(share)} lush` : "none"),
  habitability: percent,
  influence: percent,
  albedo: percent,
};

/** @param {string} key @param {Json} value @param {Json} record @returns {string} */
function written(key, value, record) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (key === "faction") return rowOf(doc.tables.faction, value)?.name ?? value;
  if (Array.isArray(value) && value.every(Number.isFinite)) return value.map((it) => written(key, it, record)).join(value.length === 2 ? " to " : ", ");
  if (typeof value !== "number") return typeof value === "string" ? value : JSON.stringify(value);
  if (Object.hasOwn(WRITERS, key)) return WRITERS[key](value, record);
  if (key.endsWith("_au")) return distance(value * AU_KM * 1000);
  const { unit } = nameOf(key);
  return key.endsWith("_fraction") ? percent(value) : `${number(value)}${unit === "°" ? "" : " "}${unit}`;
}

/** @param {[string, Json][]} fields @param {Json} [record] Whose they are. @param {string} [start] What begins their names in an edit. */
export function facts(fields, record = {}, start = "") {
  const row = (/** @type {[string, Json]} */ [key, value]) => {
    const isEdited = valueIn(doc.edits, [addressOf(record), start + key]) !== undefined;
    const label = Object.hasOwn(LABELS, key) ? LABELS[key] : nameOf(key).label;
    return [h("dt", { title: key }, label), h("dd", { title: JSON.stringify(value) }, isEdited && h("mark", {}, "edited"), written(key, value, record))];
  };
  return h("dl", {}, fields.map(row));
}
