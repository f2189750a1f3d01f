// The look of the planet on show: lock some values, reroll the rest, and keep it as a blueprint.

import { change, doc } from "../core/document.js";
import { h, withFields } from "../core/dom.js";
import { nameOf } from "../core/format.js";
import { tell } from "../core/notes.js";
import { go, place } from "../core/place.js";
import { planet } from "../core/records.js";
import { rowOf } from "../core/rows.js";
import { valueAt } from "../core/tree.js";
import { button, folded, icon, iconButton, section, select } from "../core/widgets.js";
import { schema } from "../core/world.js";
import { surface } from "../scene/planet.js";
import { editsOf } from "./edits.js";
import { control } from "./fields.js";
import { formFor, keysOf } from "./schema.js";

/** @import { Json } from "../core/server.js" */

/** The few that change a planet most, by their plain names. @type {Record<string, string>} */
const FIRST = { sea: "Seas", ice: "Ice", continents: "Continents", mountains: "Mountains", plants: "Plants", craters: "Craters", clouds: "Clouds", haze: "Haze" };
/** @type {Record<string, string>} */
const FIRST_OF_GIANTS = { bands: "Bands", band_contrast: "Contrast", turbulence: "Turbulence", storms: "Storms", great_storm: "Great storm", haze: "Haze" };
/** Each other value goes under the first topic that its key matches. */
const TOPICS = Object.entries({
  "Clouds and storms": /^(cloud|storms|wind_deg|haze|band|turbul|great_storm)/,
  Craters: /crater(?!$)|^craters|^rays|^pit_/,
  "Volcanoes and lava": /volcano|cone|caldera|^flow_|glow/,
  "Dunes and mesas": /dune|mesa|ripple|sand/,
  "Cracks and ridges": /crack|ridge|fault|plate_|seam|crust/,
  "Rivers and shores": /river|lake|flood|meander|erosion|concav|valley|flow|runoff|bank|shore|beach|shel/,
  "Weather and plants": /rain|belt|wind|monsoon|current|evapor|wettest|moist|_k$|_k_km|plant|tree|clearing|wood|ice/,
  "Rings and lights": /^ring|cities/,
  "Shape of the land": /./,
});

/** Where the locks are in the document, and how their keys begin. @returns {[string[], string]} */
const home = () => (place.view === "blueprint" ? [["trials", place.id], ""] : [["edits", planet().address], "surface."]);

/** The values that are locked, by the keys of `surface.json`. @returns {Record<string, Json>} */
function locks() {
  const [[, owner], start] = home();
  const given = Object.entries(start ? editsOf(owner) : (valueAt(doc.trials, owner) ?? {}));
  return Object.fromEntries(given.filter(([key]) => key.startsWith(start)).map(([key, value]) => [key.slice(start.length), value]));
}

/** @param {Record<string, Json>} values Undefined unlocks one. @returns {[string[], Json][]} */
function locking(values) {
  const [path, start] = home();
  return Object.entries(values).map(([key, value]) => [[...path, start + key], value]);
}

const unlockingAll = () => locking(Object.fromEntries(Object.keys(locks()).map((key) => [key, undefined])));

/** Each value as it last was when unlocked, which sets its slider's scale. @type {Map<string, Json>} */
const drawn = new Map();

const lookSchema = () => schema.properties.blueprint.additionalProperties.properties.look;

export function lookEditor() {
  const values = surface.value?.values;
  if (!values || (place.view === "planet" && !planet())) return false;
  const [look, locked, blueprints] = [lookSchema(), locks(), doc.tables.blueprint];
  /** @param {string} key @param {Json} form @param {string} [name] */
  const property = (key, form, name) => {
    const [{ label, unit }, isLocked] = [nameOf(key.replace("colors.", "")), key in locked];
    if (!isLocked) drawn.set(key, values[key]);
    const value = locked[key] ?? (typeof values[key] === "number" ? Number(values[key].toPrecision(4)) : values[key]);
    const replace = (/** @type {Json} */ next, gesture = "") => change(locking({ [key]: next }), gesture);
    return h("div.field", { key, class: isLocked ? "changed" : "" },
      h("div.head", {},
        h("span.name", { title: key }, name ?? label, unit && h("small", {}, unit)),
        iconButton(isLocked ? "locked" : "unlocked", `Lock ${key}`, () => replace(isLocked ? undefined : values[key]), { "aria-pressed": isLocked, class: "bare lock" })),
      control({ schema: form, value, saved: drawn.get(key), path: [key], replace }, { ...formFor(form, value), unit }),
      h("p.help", {}, form.description));
  };
  const group = (/** @type {Json} */ form, start = "") =>
    keysOf(form).filter((key) => start + key in values).map((key) => property(start + key, form.properties[key]));
  const first = values.bands >= 1 ? FIRST_OF_GIANTS : FIRST;
  const others = keysOf(look).filter((key) => key in values && !(key in first));
  const topicOf = (/** @type {string} */ key) => TOPICS.find(([, pattern]) => pattern.test(key))?.[0];
  const palettes = Object.keys(rowOf(blueprints, values.blueprint)?.look?.palettes ?? {});
  const setBlueprint = (/** @type {string} */ id) =>
    place.view === "blueprint" ? go("blueprint", id) : change([...locking({ palette: undefined }), [["edits", planet().address, "blueprint"], id]]);
  return [
    h("div.pairs", {},
      h("label", {}, "Blueprint", select("Its blueprint", Object.keys(blueprints ?? {}), values.blueprint, setBlueprint)),
      h("label", {}, "Palette", select("Its palette", palettes, values.palette ?? undefined, (palette) => change(locking({ palette }))))),
    h("div.actions", {},
      button([icon("dice"), "Reroll"], () => change(locking({ seed: String(Math.floor(Math.random() * 1e9)) })), { class: "primary" }),
      button("Unlock all", () => change(unlockingAll()), { "aria-disabled": Object.keys(locked).length === 0 })),
    h("p.dim", {}, "Moving a value locks it. Reroll changes all that is not locked."),
    Object.entries(first).map(([key, name]) => property(key, look.properties[key], name)),
    h("form.inline", { key: place.id, onsubmit: withFields(({ id }) => keepAs(id)) },
      h("input", { type: "text", name: "id", placeholder: "Keep as a new blueprint", "aria-label": "Id of a new blueprint", autocomplete: "off" }), h("button", {}, "Keep")),
    section("In detail",
      folded("Colours", group(look.properties.colors, "colors.")),
      TOPICS.toReversed().map(([topic]) => folded(topic, others.filter((key) => topicOf(key) === topic).map((key) => property(key, look.properties[key])))),
      folded("The facts that it follows", group(look.properties.typical))),
  ];
}

/** Adds a blueprint that is this very planet. Its weight is 0, so no other changes yet. @param {string} id */
function keepAs(id) {
  const [blueprints, form, values] = [doc.tables.blueprint, lookSchema(), { ...surface.value?.values, ...locks() }];
  if (!id || valueAt(blueprints, id)) return tell("Give the blueprint an id that no other has.", true);
  if (values.seed !== surface.value?.values.seed) return tell("The rerolled planet is not drawn yet. Keep it once it is.", true);
  const pick = (/** @type {Json} */ from, start = "") =>
    Object.fromEntries(keysOf(from).filter((key) => start + key in values).map((key) => [key, values[start + key]]));
  const look = { ...pick(form), colors: pick(form.properties.colors, "colors."), typical: pick(form.properties.typical) };
  const row = { weight: 0, suits: rowOf(blueprints, values.blueprint)?.suits ?? {}, look };
  // A sample's locks have now found their home. A real planet keeps its own.
  change([[["tables", "blueprint", id], row], ...(place.view === "blueprint" ? unlockingAll() : [])]);
  go("blueprint", id, place.params);
  tell(`Added ${id}. Choose it for a planet under Look, or raise its weight under Tables.`);
}
