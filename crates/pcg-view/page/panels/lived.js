// What people have made of a place: its description, its market and its entities.

import { doc } from "../core/document.js";
import { h } from "../core/dom.js";
import { number } from "../core/format.js";
import { link } from "../core/place.js";
import { addressOf, current } from "../core/records.js";
import { Resource } from "../core/resource.js";
import { nullIf } from "../core/server.js";
import { section } from "../core/widgets.js";
import { ask, shown, version } from "../core/world.js";
import { clock } from "../scene/clock.js";

/** @import { Json } from "../core/server.js" */

/** How many are listed of a kind that is too numerous for its host's record. */
const FIRST_FEW = 5;

/** @type {Record<string, Resource<{ address: string, reply: Json }>>} */
const asked = { describe: new Resource(), market: new Resource(), entities: new Resource() };

/** The reply about this very record, or nothing if it has none. @param {Json} record @param {Json} request */
function about(record, request) {
  const [resource, address, of] = [asked[request.op], addressOf(record), shown];
  resource.want([version(), address, request], async (signal) =>
    ({ address, reply: await ask({ ...request, address }, signal, of).catch(nullIf("not_found")) }));
  return resource.value?.address === address ? resource.value.reply : undefined;
}

/** @param {Json} record */
export function description(record) {
  const text = doc.tables.phrase && about(record, { op: "describe" })?.text;
  return text && h("p.prose", {}, text);
}

/** @param {Json} record */
export function market(record) {
  const day = Math.floor(clock.day);
  const goods = doc.tables.market && about(record, { op: "market", at_days: day })?.goods;
  const row = (/** @type {Json} */ it) => h("tr", { class: it.made > it.wanted ? "cheap" : "" },
    h("td", {}, it.name), [it.buy, it.sell, it.stock].map((value) => h("td", {}, number(value))));
  return goods && section(`Market on day ${number(day)}`,
    h("table", { "aria-label": "Market" }, h("tr", {}, ["Good", "Buy", "Sell", "Stock"].map((title) => h("th", {}, title))), goods.map(row)),
    h("p.dim.after", {}, "Green goods are made here."));
}

/** @param {Json} record */
export function entityList(record) {
  const counts = Object.entries(record.entity_counts ?? {});
  const few = counts.length > 0 ? (about(record, { op: "entities", kind: counts[0][0], count: FIRST_FEW })?.entities ?? []) : [];
  const item = (/** @type {Json} */ it) =>
    h("li", {}, h("a", { href: link("system", current.value?.system.star.id, { body: it.address }) }, h("span", {}, it.name), h("small", {}, it.kind)));
  const all = [...(record.entities ?? []), ...few];
  return all.length + counts.length > 0 && section("Found here",
    h("ul.list.long", {}, all.map(item)),
    counts.map(([kind, count]) => h("p.dim.after", {}, `${number(Number(count))} of ${kind} in all. Search for any, as in ${addressOf(record)}/${kind}.${count}`)));
}
