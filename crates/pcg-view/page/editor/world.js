// The World tab: a few plain controls, with the galaxy's whole row beneath them.

import { change, doc, files } from "../core/document.js";
import { h } from "../core/dom.js";
import { number, percent } from "../core/format.js";
import { Mistake } from "../core/numbers.js";
import { Resource } from "../core/resource.js";
import { rowOf } from "../core/rows.js";
import { changeSettings, setStarCount, starCount } from "../core/settings.js";
import { textBox } from "../core/typing.js";
import { folded, iconButton, section, select } from "../core/widgets.js";
import { follow, shown } from "../core/world.js";
import { fields, slotAt } from "./fields.js";
import { armsOf, stretched, widthOf, withArms } from "./galaxy-shape.js";
import { slider } from "./slider.js";

/** @import { Json } from "../core/server.js" */
/** @import { Child } from "../core/dom.js" */

const ARMS = { type: "integer", minimum: 1, maximum: 12 };
const WIDTH = { minimum: 1, maximum: 1e8, unit: "ly" };
const STARS = { type: "integer", minimum: 1, maximum: 2 ** 53, reach: [10, 1e12] };
const LIFE = { minimum: 0, maximum: 1e6, reach: [0, 1000] };
const LIFE_SAMPLE = 4000;

/** @type {Resource<Json>} */
const living = new Resource();

/** @param {string} label @param {string} unit @param {Child} control @param {Child} [note] */
function plain(label, unit, control, note) {
  return h("div.field.plain", { key: label }, h("div.head", {}, h("span.name", {}, label, unit && h("small", {}, unit))), control, note && h("p.dim", {}, note));
}

export function worldEditor() {
  const { seed, galaxy } = doc.settings;
  const setSeed = (/** @type {string} */ text) => {
    if (!text) throw new Mistake("Write a number or some words.");
    // The command reads 042 as 42, and so must the address.
    void changeSettings({ seed: /^\d{1,19}$/.test(text) ? String(BigInt(text)) : text });
  };
  const pickSeed = () => changeSettings({ seed: String(Math.floor(Math.random() * 1e9)) });
  const [path, count] = [["galaxy", galaxy], files.is_saved ? shown.world.stars : starCount()];
  return [
    h("fieldset", { disabled: files.is_saved },
      h("div.pairs", {},
        h("label", {}, "Seed", h("span.inline", {}, textBox("Seed", seed, setSeed), iconButton("dice", "Pick a seed", pickSeed))),
        h("label", {}, "Galaxy", select("Galaxy", Object.keys(doc.tables.galaxy ?? {}), galaxy, (id) => changeSettings({ galaxy: id })))),
      plain("Stars", "", slider("Stars", STARS, count, undefined, setStarCount))),
    files.is_saved && h("p.dim.after", {}, "A saved world keeps its seed, galaxy and count. `pcg data adopt --stars N` adds stars."),
    !files.is_saved && Object.keys(doc.edits).length > 0 && h("p.dim.after", {}, "The controls below change the stars and planets that you have edited. Your edits stay at their addresses."),
    shape(galaxy),
    life(),
    rowOf(doc.tables.galaxy, galaxy) && section("In detail",
      Object.keys(rowOf(doc.tables.galaxy, galaxy).components ?? {}).map((id) =>
        folded(id.charAt(0).toUpperCase() + id.slice(1).replaceAll("-", " "), fields(slotAt([...path, "components", id])))),
      folded("Spacing and dust", fields(slotAt(path), ["stars", "components"]))),
  ];
}

/** @param {string} id */
function shape(id) {
  const [row, saved] = [doc, files.document].map((it) => rowOf(it.tables.galaxy, id));
  const path = ["tables", "galaxy", id];
  const setArms = (/** @type {number} */ count, /** @type {string | undefined} */ gesture) => change([[[...path, "components"], withArms(row, saved, count)]], gesture);
  const setWidth = (/** @type {number} */ ly, /** @type {string | undefined} */ gesture) =>
    change(["components", "turbulence"].map((key) => [[...path, key], stretched(row[key], ly / widthOf(row))]), gesture);
  return [
    armsOf(row) > 0 && plain("Arms", "", slider("Arms", ARMS, armsOf(row), undefined, setArms)),
    widthOf(row) > 0 && plain("Size", "light years across", slider("Size", WIDTH, Number(widthOf(row).toPrecision(5)), widthOf(saved), setWidth)),
  ];
}

/** Life is found where the air is one that life makes, so this moves the weights of such airs together. */
function life() {
  const weightsIn = (/** @type {Json} */ airs) => Object.keys(airs ?? {}).filter((id) => rowOf(airs, id).alive).map((id) => /** @type {const} */ ([id, rowOf(airs, id).weight ?? 0]));
  const weights = weightsIn(doc.tables.air);
  if (weights.length === 0) return false;
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  const set = (/** @type {number} */ wanted, /** @type {string | undefined} */ gesture) =>
    change(weights.map(([id, weight]) => [["tables", "air", id, "weight"], total ? wanted * (weight / total) : wanted / weights.length]), gesture);
  const found = follow(living, { op: "stats", fields: ["star.type"], query: "any(biosphere > 0)", sample: LIFE_SAMPLE })?.fields[0].count;
  const counted = Math.min(LIFE_SAMPLE, shown.world.stars);
  return plain("How common life is", "", slider("How common life is", LIFE, total, undefined, set),
    found === undefined ? "Counting…" : `${percent(found / counted)} of systems have life: ${number(found)} of the first ${number(counted)}. It needs seas and mild sunlight.`);
}
