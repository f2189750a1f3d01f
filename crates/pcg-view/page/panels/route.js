// The route planner.

import { h, withControl } from "../core/dom.js";
import { number, plural } from "../core/format.js";
import { readNumber } from "../core/numbers.js";
import { amend, place } from "../core/place.js";
import { textBox } from "../core/typing.js";
import { button, progress, section } from "../core/widgets.js";
import { shown } from "../core/world.js";
import { showAll } from "../scene/galaxy.js";
import { cancelRoute, JUMP_LIMITS, route } from "../scene/route.js";

/** @import { Json } from "../core/server.js" */

const WAYS = { "": "Short, found quickly", fewest: "Fewest jumps", lanes: "Along lanes" };

/** Whether the camera should go to the route once it is found. */
let awaitsRoute = false;

/** @param {import("../core/place.js").Params} params */
export function plan(params) {
  awaitsRoute = true;
  amend({ fewest: undefined, ...params }, true);
}

/** @param {(star: Json, note: string) => import("../core/dom.js").Child} item */
export function routePlanner(item) {
  const [{ stops = [], jump_ly, failure } = {}, { from, to, jump, by = "" }] = [route.value, place.params];
  if (awaitsRoute && stops.length > 0 && !route.isLoading) {
    awaitsRoute = false;
    showAll(stops);
  }
  const end = (/** @type {string} */ label, /** @type {string} */ key) =>
    h("label", {}, label, textBox(label, place.params[key] ?? "", (text) => plan({ [key]: text }), { placeholder: "name or id" }));
  const setJump = (/** @type {string} */ text) => plan({ jump: text && String(readNumber(text, JUMP_LIMITS)) });
  const ways = Object.entries(WAYS).filter(([way]) => way !== "lanes" || shown.atlas.has_lanes);
  const [total, remedy] = [stops.reduce((sum, stop) => sum + stop.jump_ly, 0), failure?.remedy];
  return section("Route",
    h("div.pairs", {},
      end("From", "from"),
      end("To", "to"),
      h("label.wide", {}, "Longest jump, ly", textBox("Jump, ly", jump ?? "", setJump, { placeholder: jump_ly ? `automatic: ${jump_ly}` : "automatic" })),
      h("div.spread.wide", {},
        h("select", { "aria-label": "Kind of route", value: by, onchange: withControl((it) => plan({ by: it.value })) },
          ways.map(([value, label]) => h("option", { value }, label))),
        (from || to) && button("Clear", () => plan({ from: undefined, to: undefined })))),
    Boolean(from) !== Boolean(to) && h("p.dim.after", {}, `Fill in ${from ? "To" : "From"}, or select a star and press Route ${from ? "to" : "from"}.`),
    (route.error || failure) && h("p.mistake", { role: "alert" }, route.error || failure?.cause),
    remedy && h("div.actions", {}, button(remedy[0], () => plan(remedy[1]))),
    route.isLoading && progress("Searching…", route.progress, cancelRoute),
    stops.length > 0 && [
      h("p.dim.after", {}, `${plural(stops.length - 1, "jump")}, ${number(total)} ly in all`),
      h("ul.list.long", { "aria-label": "Stops" }, stops.map((stop) => item(stop, `${number(stop.jump_ly)} ly`))),
    ]);
}
