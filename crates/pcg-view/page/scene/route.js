// Plots the route of the address and, where there is none, works out why.

import { messageOf, number } from "../core/format.js";
import { refresh } from "../core/frame.js";
import { readNumber } from "../core/numbers.js";
import { place } from "../core/place.js";
import { Resource } from "../core/resource.js";
import { Refusal } from "../core/server.js";
import { ask, shown, version } from "../core/world.js";
import { length, minus } from "./vector.js";

/** @import { Json } from "../core/server.js" */
/** @import { Params } from "../core/place.js" */
/** @typedef {{ cause: string, remedy?: [string, Params] }} Failure A remedy is a button's label, and what it changes. */

export const JUMP_LIMITS = { exclusiveMinimum: 0, unit: "ly" };
/** An end with this many neighbours in range is seldom what stops a route. */
const EASY_NEIGHBOURS = 12;

/** @type {Resource<{ stops: Json[], jump_ly?: number, failure?: Failure }>} */
export const route = new Resource();

export function cancelRoute() {
  route.stop();
  const failure = { cause: "The search was cancelled.", remedy: place.params.by === "fewest" ? quickly() : undefined };
  route.value = { stops: [], failure };
  refresh();
}

/** @returns {[string, Params]} */
const quickly = () => ["Find a short route quickly", { by: undefined }];
/** Two digits, and never less. @param {number} ly */
const roundedUp = (ly) => Number((ly * 1.051).toPrecision(2));

export function followRoute() {
  const [{ from, to, jump, by = place.params.fewest && "fewest" }, of] = [place.params, shown];
  if (!from || !to) return route.clear();
  route.want([version(), from, to, jump, by], async (signal, early) => {
    early({ stops: [] });
    const ends = await Promise.all([from, to].map((place) => ask({ op: "near", place, count: EASY_NEIGHBOURS }, signal, of)));
    const span = length(minus(ends[0][0].position_ly, ends[1][0].position_ly));
    const easy = roundedUp(Math.max(span / 12, ...ends.map((near) => near.at(-1).distance_ly), 1e-3));
    const jump_ly = jump ? readJump(jump) : by === "lanes" ? undefined : easy;
    try {
      const way = by === "lanes" ? { lanes: "sparse" } : { fast: by !== "fewest" };
      return { stops: await ask({ op: "route", from, to, jump_ly, ...way }, signal, of), jump_ly };
    } catch (error) {
      if (!(error instanceof Refusal) || !["no_route", "budget_spent"].includes(error.code)) throw error;
      return { stops: [], jump_ly, failure: explained(error.code, ends, jump_ly ?? easy, by) };
    }
  });
}

/** A link may hold anything. @param {string} text */
function readJump(text) {
  try {
    return readNumber(text, JUMP_LIMITS);
  } catch (error) {
    throw new Error(`The jump “${text}” cannot be used. ${messageOf(error)}`, { cause: error });
  }
}

/** @param {string} code @param {Json[][]} ends Each with its neighbours. @param {number} jump @param {string} [by] @returns {Failure} */
function explained(code, ends, jump, by) {
  /** @param {number} ly @returns {[string, Params]} */
  const longer = (ly) => [`Try ${number(ly)} ly`, { jump: String(ly) }];
  const [stranded] = ends.filter((near) => near[1]?.distance_ly > jump).sort((a, b) => b[1].distance_ly - a[1].distance_ly);
  if (stranded) {
    const cause = `There is no route: the star nearest to ${stranded[0].name} is ${number(stranded[1].distance_ly)} ly from it, and a jump is ${number(jump)} ly.`;
    return { cause, remedy: longer(roundedUp(Math.max(...ends.map((near) => near.at(-1).distance_ly)))) };
  }
  if (code === "no_route") return { cause: `There is no route: a gap wider than ${number(jump)} ly parts these stars.`, remedy: longer(2 * jump) };
  const cause = "The search looked at as many stars as it may, and did not finish. There may still be a route.";
  return { cause, remedy: by === "fewest" ? quickly() : longer(2 * jump) };
}
