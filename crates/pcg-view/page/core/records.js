// The system, and the star, body, belt or entity, that the user is looking at.

import { doc } from "./document.js";
import { place } from "./place.js";
import { Resource } from "./resource.js";
import { ask, follow, shown, version } from "./world.js";

/** @import { Json } from "./server.js" */

/** @type {Resource<{ system: Json, address: string }>} */
export const current = new Resource();
/** The whole record of the selected entity. @type {Resource<Json>} */
export const entity = new Resource();
let followed = "";

export function followRecords() {
  const address = place.view === "galaxy" ? (place.params.star ?? "") : ["system", "planet"].includes(place.view) ? place.id : "";
  // Within one system the panels stay up, and with them the focus.
  if (address !== followed && !memberAt(address)) current.clear();
  followed = address;
  const [of, { body }] = [shown, place.params];
  if (body?.includes("/") && !memberAt(body) && current.value) follow(entity, { op: "show", address: body });
  else entity.clear();
  if (!address) return;
  current.want([version(), address], async (signal) => {
    const record = await ask({ op: "show", address }, signal, of);
    if (record.star) return { system: record, address: addressOf(record.star) };
    const { id } = await ask({ op: "star", address }, signal, of);
    return { system: await ask({ op: "show", address: id }, signal, of), address: record.address };
  });
}

/** @param {Json} record @returns {string} */
export const addressOf = (record) => record.address ?? String(record.id);

/** @param {Json} record */
export const isBody = (record) => record?.blueprint !== undefined;
/** @param {Json} record */
export const isStar = (record) => record?.luminosity_sun !== undefined;
/** @param {Json} record */
export const isBelt = (record) => record?.inner_au !== undefined;

/** @param {Json} record @returns {string} */
export const titleOf = (record) => record.name ?? `Belt of ${record.kind}`;

/** @param {Json} system @returns {Json[]} */
export function membersOf(system) {
  return [system.star, ...system.companions, ...planetsOf(system).flatMap((it) => [it, ...it.moons]), ...system.belts];
}

/** @param {string | undefined} address */
export function memberAt(address) {
  return address && current.value ? membersOf(current.value.system).find((it) => addressOf(it) === address) : undefined;
}

/** The primary's planets, then each companion's. @param {Json} system @returns {Json[]} */
export function planetsOf(system) {
  return [system, ...system.companions].flatMap((it) => it.planets ?? []);
}

/** The star that a planet or moon belongs to. @param {Json} system @param {Json} body @returns {Json} */
export function sunOf(system, body) {
  return system.companions.find((/** @type {Json} */ it) => body.address.startsWith(`${it.address}.`)) ?? system.star;
}

/** What a member goes round. The primary has nothing. @param {Json} system @param {Json} member @returns {Json} */
export function centreOf(system, member) {
  if (member === system.star) return undefined;
  return planetsOf(system).find((it) => it.moons.includes(member)) ?? sunOf(system, member);
}

/** The selected record, or while an entity's is on its way, that of the member that it is on. @returns {Json} */
export function selected() {
  if (!current.value) return undefined;
  const { body } = place.params;
  if (body && entity.value?.address === body) return entity.value;
  return hostAt(body) ?? hostAt(place.view === "galaxy" ? place.params.star : place.id) ?? hostAt(current.value.address) ?? current.value.system.star;
}

/** The star, body or belt at an address, or that holds the entity there. @param {string | undefined} address @returns {Json} */
export function hostAt(address) {
  const parts = address?.split("/") ?? [];
  return memberAt(parts.slice(0, 2).join("/")) ?? memberAt(parts[0]);
}

/** The planet or moon of the planet view. */
export function planet() {
  const found = place.view === "planet" ? (hostAt(place.id) ?? hostAt(current.value?.address)) : undefined;
  return isBody(found) ? found : undefined;
}

/** The `of` in requests for the surface on show. */
export function subject() {
  if (place.view === "blueprint") return { blueprint: place.id, overrides: doc.trials?.[place.id] ?? {} };
  return planet() && { address: planet().address };
}
