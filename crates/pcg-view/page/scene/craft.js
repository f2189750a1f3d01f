// The entities that fly in a system: stations, wrecks and asteroids.

import { addressOf } from "../core/records.js";
import { Resource } from "../core/resource.js";
import { ask, shown, version } from "../core/world.js";

/** @import { Json } from "../core/server.js" */

/** How many of each kind are drawn. The first are a fair sample. */
const MOST_IN_ORBIT = 24;
const MOST_IN_A_BELT = 300;

/** @type {Resource<{ centre: string, orbiting: Json[], inBelts: Json[] }>} */
export const craft = new Resource();

/** Gives those that are known so far. @param {Json} centre @param {Json[]} belts */
export function followCraft(centre, belts) {
  const [of, address] = [shown, addressOf(centre)];
  craft.want([version(), address], async (signal) => {
    /** @param {Json} host @param {number} count @returns {Promise<Json[]>} */
    const on = async (host, count) => {
      const kinds = new Set([...(host.entities ?? []).map((/** @type {Json} */ it) => it.kind), ...Object.keys(host.entity_counts ?? {})]);
      const replies = await Promise.all([...kinds].map((kind) => ask({ op: "entities", address: addressOf(host), kind, count }, signal, of)));
      return replies.flatMap((reply) => reply.entities).filter((it) => it.semi_major_axis_au);
    };
    const [orbiting, ...inBelts] = await Promise.all([on(centre, MOST_IN_ORBIT), ...belts.map((belt) => on(belt, MOST_IN_A_BELT))]);
    return { centre: address, orbiting, inBelts: inBelts.flat() };
  });
  return craft.value?.centre === address ? craft.value : { orbiting: [], inBelts: [] };
}
