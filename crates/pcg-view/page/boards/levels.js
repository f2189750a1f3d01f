// The Levels view: one recipe over several seeds.

import { doc } from "../core/document.js";
import { h } from "../core/dom.js";
import { messageOf, plural } from "../core/format.js";
import { readNumber } from "../core/numbers.js";
import { amend, go, place } from "../core/place.js";
import { Resource } from "../core/resource.js";
import { rowOf } from "../core/rows.js";
import { textBox } from "../core/typing.js";
import { button, dot, progress, section } from "../core/widgets.js";
import { ask, shown, version } from "../core/world.js";
import { fields, slotAt } from "../editor/fields.js";
import { rowAdder } from "../editor/rows.js";
import { heading } from "../panels/sheet.js";
import { chosenRow, namedRows, rowList } from "./rows.js";

/** @import { Json } from "../core/server.js" */
/** @typedef {{ recipe: string, seed: number, level?: Json, url?: string, failure?: string, isFresh: boolean }} Card */

const SEEDS = 6;

/** @type {Resource<Card[]>} */
const made = new Resource();
/** The pictures that the browser holds for this view. @type {Set<string>} */
const urls = new Set();

export const leaveLevels = () => made.abandon();
const chosen = () => chosenRow("level", "mission");
const firstSeed = () => Math.max(Math.floor(Number(place.params.first)) || 1, 0);

export function levelDetails() {
  const setDifficulty = (/** @type {string} */ text) => amend({ difficulty: text && String(readNumber(text, { minimum: 0, maximum: 1 })) });
  const setFirst = (/** @type {string} */ text) => amend({ first: String(readNumber(text, { minimum: 1, maximum: 1e15, isWhole: true })) });
  return [
    heading("Levels", "Recipes"),
    rowList("level", chosen(), "levels"),
    rowAdder("level", chosen(), (fresh) => go("levels", fresh)),
    section("Ask for", h("div.pairs", {},
      h("label", {}, "First seed", textBox("First seed", String(firstSeed()), setFirst)),
      h("label", {}, "Difficulty, 0 to 1", textBox("Difficulty", place.params.difficulty ?? "", setDifficulty, { placeholder: "any" })))),
  ];
}

/** @param {string} recipe */
function followLevels(recipe) {
  const [of, first, difficulty] = [shown, firstSeed(), place.params.difficulty ? Number(place.params.difficulty) : undefined];
  made.want([version(), recipe, first, difficulty], async (signal, early) => {
    // The earlier pictures stay, dimmed, until each is replaced.
    const earlier = (/** @type {number} */ seed) => made.value?.find((it) => it.recipe === recipe && it.seed === seed);
    /** @type {Card[]} */
    const cards = Array.from({ length: SEEDS }, (_, at) => ({ ...earlier(first + at), recipe, seed: first + at, isFresh: false }));
    for (const [at, { seed }] of cards.entries()) {
      if (at > 0) early([...cards]);
      const outcome = await ask({ op: "level", recipe, seed, difficulty, svg: true }, signal, of).then(
        ({ svg, ...level }) => ({ level, url: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) }),
        (error) => ({ failure: messageOf(error) }));
      if ("url" in outcome) urls.add(outcome.url);
      signal.throwIfAborted();
      cards[at] = { recipe, seed, ...outcome, isFresh: true };
    }
    for (const url of urls) if (!cards.some((it) => it.url === url) && urls.delete(url)) URL.revokeObjectURL(url);
    return cards;
  });
}

export function levelBoard() {
  const recipe = chosen();
  if (!recipe) return h("p.dim", {}, "There are no recipes.");
  followLevels(recipe);
  const cards = (made.value ?? []).filter((it) => it.recipe === recipe);
  const card = (/** @type {Card} */ { seed, level, url, failure, isFresh }) => h("figure", { class: isFresh ? "" : "stale" },
    url ? h("img", { src: url, alt: `The level of seed ${seed}` }) : h("pre.bad", {}, failure),
    h("figcaption", {}, h("b", {}, `Seed ${seed}`), level && [
      ` · ${level.width}×${level.height}`,
      level.route?.length > 0 && ` · ${plural(level.route.length - 1, "step")}`,
      typeof level.difficulty === "number" && ` · difficulty ${level.difficulty.toFixed(2)}`]));
  const { legend = {}, rows = [] } = cards.find((it) => it.level)?.level ?? {};
  const used = Object.entries(legend).filter(([symbol]) => rows.some((/** @type {string} */ row) => row.includes(symbol)));
  const done = cards.filter((it) => it.isFresh).length;
  return [
    h("div.spread", {}, heading(recipe, rowOf(doc.tables.level, recipe).about ?? ""), button("Next seeds", () => amend({ first: String(firstSeed() + SEEDS) }))),
    h("div.levels", {}, cards.map(card)),
    made.isLoading && progress("Making levels…", done < SEEDS ? done / SEEDS : 0),
    h("div.chips.after", {}, used.map(([, tile]) => h("span.chip", {}, dot(tile.color), " ", tile.name))),
    h("p.dim.after", {}, "The command gives the first with ", h("code", {}, `pcg level ${recipe} --seed ${firstSeed()}`), " and the same packs."),
  ];
}

export function levelEditor() {
  const recipe = chosen();
  const steps = [...new Set(namedRows(rowOf(doc.tables.level, recipe), "step", ["steps"]))];
  const step = (/** @type {string} */ id, /** @type {number} */ at) =>
    h("details.group", { key: id, open: at === 0 ? "" : undefined }, h("summary", {}, `${at + 1}. ${id}`), fields(slotAt(["step", id]), ["method"]));
  return recipe && h("div", { key: recipe },
    h("h3", {}, recipe),
    h("p.dim", {}, "Its steps, in order. Other recipes may share them."),
    steps.map(step),
    section("The recipe", fields(slotAt(["level", recipe]))));
}
