// The search box's work, and the list of what a query finds.

import { byId, h } from "../core/dom.js";
import { number, plural } from "../core/format.js";
import { amend, go, link, place } from "../core/place.js";
import { nullIf, Refusal } from "../core/server.js";
import { button, dot, iconButton, progress, section, select } from "../core/widgets.js";
import { ask, shown } from "../core/world.js";
import { showNeighbours } from "../scene/galaxy.js";
import { searched, searchGoal, stopSearch } from "../scene/search.js";
import { setOpen } from "./open.js";

/** @import { Match } from "../scene/search.js" */

/** Takes the text as a name or address and, failing that, as a query. @param {string} text */
export async function lookUp(text) {
  const inGalaxy = (/** @type {Record<string, string | undefined>} */ params) =>
    place.view === "galaxy" ? amend(params, true) : go("galaxy", "", params);
  setOpen("details", true);
  let record;
  try {
    record = await ask({ op: "show", address: text });
  } catch (unknown) {
    await ask({ op: "records_for", query: text }).catch((mistake) => {
      throw unknown instanceof Refusal && !/[<>=&|!(_]/.test(text) ? unknown : mistake;
    });
    return inGalaxy({ find: text, records: undefined, pages: undefined });
  }
  const star = await ask({ op: "star", address: text }).catch(nullIf("not_found"));
  byId("marks").focus();
  if (!record.star) return go("system", star.id, { body: record.address });
  inGalaxy({ star: String(star.id) });
  await showNeighbours(star);
}

/** @param {string} query */
export function searchResults(query) {
  const { matches = [], systems = 0, records = place.params.records, isComplete = false } = searched.value ?? {};
  const hrefOf = (/** @type {Match} */ { address, star }) =>
    records === "bodies" ? link("planet", address) : link("system", star.id, { body: address });
  const item = (/** @type {Match} */ match) =>
    h("li", {}, h("a", { href: hrefOf(match) }, dot(match.star.color), h("span", {}, match.name), h("small", {}, match.note)));
  const scope = isComplete ? `all ${plural(systems, "system")}` : `the first ${plural(systems, "system")}`;
  const goOn = () => amend({ pages: String(searchGoal().pages + 1) });
  return section("Search",
    h("div.spread", {}, h("code", {}, query), iconButton("close", "End the search", () => amend({ find: undefined, records: undefined, pages: undefined }, true))),
    h("label.spread.dim", {}, "Find", select("What to find", ["stars", "bodies", ...shown.atlas.entity_kinds], records, (kind) => amend({ records: kind, pages: undefined }))),
    searched.error ? h("pre.bad", {}, searched.error) : h("p.dim", {}, `${number(matches.length)} found in ${scope}`),
    searched.isLoading && progress("Searching…", systems / searchGoal().systems, stopSearch),
    h("ul.list.long", {}, matches.map(item)),
    !searched.isLoading && !searched.error && !isComplete && h("div.actions", {}, button("Go on", goOn)));
}
