// An open world.

import { Handle, PcgError, whole } from "./runtime.js";
import { Sky } from "./sky.js";
import { Surface } from "./surface.js";
import { Terrain } from "./terrain.js";

/** @import { Control, Runtime } from "./runtime.js" */
/** @import * as Records from "./records.js" */

/** The sizes of `PcgStar` and `PcgPosition`. */
const [STAR_BYTES, POSITION_BYTES] = [40, 64];

export class World {
  #runtime;
  #handle;

  /** Use `pcg.open`. @param {Runtime} runtime @param {Records.WorldOptions} options */
  constructor(runtime, options) {
    this.#runtime = runtime;
    this.#handle = new Handle(runtime, "world", () => [runtime.putJson(options)]);
  }

  /** Any request of pcg-api whose reply is JSON. @param {Records.Request} request @param {Control} [control] @returns {any} */
  call(request, control) {
    return JSON.parse(new TextDecoder().decode(this.callForBytes(request, control)));
  }

  /** Any request, such as `map` for a PNG file or `model` for a glTF. @param {Records.Request} request @param {Control} [control] */
  callForBytes(request, control) {
    return new Uint8Array(this.#runtime.ask("pcg_call", this.#handle, request, control));
  }

  /** Stars in order of id. The first are a fair sample. @param {{ count: number, first?: number, origin?: Records.Origin }} which @param {Control} [control] */
  stars({ count, first = 1, origin }, control) {
    return this.#stars("pcg_stars", () => [BigInt(whole("first", first, 2 ** 53))], count, origin, control);
  }

  /**
   * The stars nearest to a point, nearest first. The origin is that point unless one is given.
   * @param {Records.Point} centre_ly
   * @param {{ count: number, radius_ly?: number, origin?: Records.Origin }} which
   * @param {Control} [control]
   */
  starsNear(centre_ly, { count, radius_ly = Infinity, origin = { position_ly: centre_ly } }, control) {
    return this.#stars("pcg_stars_near", () => [this.#runtime.put(point(centre_ly)), radius_ly], count, origin, control);
  }

  /**
   * @param {string} name
   * @param {() => (number | bigint)[]} which
   * @param {number} count
   * @param {Records.Origin | undefined} origin
   * @param {Control | undefined} control
   */
  #stars(name, which, count, origin, control) {
    const runtime = this.#runtime;
    return runtime.scope(control, () => {
      const [stars, written] = [runtime.room(whole("count", count) * STAR_BYTES), runtime.room(4)];
      const zero = origin ? runtime.put(Float64Array.of(...point(origin.position_ly), origin.units_per_ly ?? 1)) : 0;
      runtime.call(name, this.#handle.pointer, ...which(), zero, control ? runtime.token : 0, stars, count, written);
      return columnsOf(runtime.memory, stars, runtime.word(written));
    });
  }

  /** Where a system's companions, and its primary's planets and moons, are on a day. @param {number} id @param {number} at_days */
  positions(id, at_days) {
    return this.#positions("pcg_positions", id, at_days);
  }

  /** As `positions`, followed by each companion's planets and moons. @param {number} id @param {number} at_days */
  allPositions(id, at_days) {
    return this.#positions("pcg_all_positions", id, at_days);
  }

  /** @param {string} name @param {number} id @param {number} at_days @returns {Records.Position[]} */
  #positions(name, id, at_days) {
    const runtime = this.#runtime;
    return runtime.scope(undefined, () => {
      const count = runtime.room(4);
      const fill = (/** @type {number} */ capacity) => {
        const list = runtime.room(capacity * POSITION_BYTES);
        runtime.call(name, this.#handle.pointer, BigInt(whole("id", id, 2 ** 53)), at_days, list, capacity, count);
        return Array.from({ length: runtime.word(count) }, (_, at) => positionAt(runtime.memory, list + at * POSITION_BYTES));
      };
      try {
        return fill(64);
      } catch (error) {
        if (error instanceof PcgError && error.code === "short_buffer") return fill(runtime.word(count));
        throw error;
      }
    });
  }

  /** The whole system that an address is in. @param {Records.Address} address @returns {Records.System} */
  system(address) {
    return this.call({ op: "show", address: this.call({ op: "star", address }).id });
  }

  /** A planet or moon. @param {Records.Address} address @returns {Records.Body} */
  body(address) {
    const record = this.call({ op: "show", address });
    if (record.blueprint === undefined) throw new PcgError("bad_request", `${address} is a star; give a planet or moon`);
    return record;
  }

  /** @param {Records.Place} place @param {{ radius_ly?: number, count?: number }} reach @returns {(Records.Star & { distance_ly: number })[]} */
  near(place, reach) {
    return this.call({ op: "near", place, ...reach });
  }

  /**
   * @param {Records.Place} from
   * @param {Records.Place} to
   * @param {{ jump_ly: number, fast?: boolean, via?: string, budget?: number }} how
   * @param {Control} [control]
   * @returns {(Records.Star & { jump_ly: number })[]}
   */
  route(from, to, how, control) {
    return this.call({ op: "route", from, to, ...how }, control);
  }

  /**
   * Give `next` back as `first` to go on.
   * @param {string} query
   * @param {{ limit?: number, first?: number, budget?: number, near?: Records.Place, radius_ly?: number }} [where]
   * @param {Control} [control]
   * @returns {{ bodies: Records.Body[], next: number | null }}
   */
  find(query, where, control) {
    return this.call({ op: "find", query, ...where }, control);
  }

  /** Null gives a field back to the generator, and `remove: true` takes the object out. @param {Records.Address} address @param {Record<string, unknown>} set */
  edit(address, set) {
    this.call({ op: "edit", address, set });
  }

  /** The world file, edits and all. Open it as `{ world: { name, text } }`. @returns {string} */
  toToml() {
    return this.call({ op: "world_text" }).text;
  }

  /** @param {Records.Subject} of */
  surface(of) {
    return new Surface(this.#runtime, this.#handle, of);
  }

  /** Starts on the sky of a place. @param {import("./sky.js").Viewer} of */
  sky(of) {
    return new Sky(this.#runtime, this.#handle, of);
  }

  /** The ground of a solid planet or moon. @param {Records.Planet} of */
  terrain(of) {
    return new Terrain(this.#runtime, this.#handle, of);
  }

  /**
   * The same seed gives the same rolls. Give `state` back to keep pity timers, bags and unique drops.
   * @param {string} table
   * @param {{ seed?: Records.Seed, times?: number, on?: Records.Address, context?: Record<string, number | string | boolean>, state?: object, stable?: boolean }} [how]
   * @returns {{ rolls: { drops: Records.Drop[] }[], state: object }}
   */
  roll(table, how) {
    return this.call({ op: "roll", table, ...how });
  }

  /**
   * @param {string} recipe
   * @param {{ seed?: Records.Seed, width?: number, height?: number, difficulty?: number, origin?: Records.Cell, jump_height?: number, speed?: number }} [how]
   * @param {Control} [control]
   * @returns {Records.Level}
   */
  level(recipe, how, control) {
    return this.call({ op: "level", recipe, ...how }, control);
  }

  /** Frees its memory now, and not when it is collected. Its surfaces, terrains and skies stay valid. */
  close() {
    this.#handle.close();
  }
}

/** @param {Records.Point} xyz */
function point(xyz) {
  if (xyz?.length !== 3) throw new PcgError("bad_request", "a point is [x, y, z]");
  return Float64Array.from(xyz);
}

/** @param {ArrayBuffer} memory @param {number} pointer @param {number} count @returns {Records.StarColumns} */
function columnsOf(memory, pointer, count) {
  const length = (count * STAR_BYTES) / 4;
  const [words, floats] = [new Uint32Array(memory, pointer, length), new Float32Array(memory, pointer, length)];
  const [id, position, color] = [new Float64Array(count), new Float32Array(3 * count), new Uint32Array(count)];
  const [luminosity_sun, temperature_k, radius_sun, mass_sun] = [0, 1, 2, 3].map(() => new Float32Array(count));
  for (let star = 0, at = 0; star < count; star++, at += STAR_BYTES / 4) {
    id[star] = words[at] + words[at + 1] * 2 ** 32;
    for (let axis = 0; axis < 3; axis++) position[3 * star + axis] = floats[at + 2 + axis];
    luminosity_sun[star] = floats[at + 5];
    temperature_k[star] = floats[at + 6];
    radius_sun[star] = floats[at + 7];
    mass_sun[star] = floats[at + 8];
    color[star] = words[at + 9];
  }
  return { count, id, position, luminosity_sun, temperature_k, radius_sun, mass_sun, color: new Uint8Array(color.buffer) };
}

/** @param {ArrayBuffer} memory @param {number} pointer @returns {Records.Position} */
function positionAt(memory, pointer) {
  const [x, y, z, vx, vy, vz] = new Float64Array(memory, pointer, 6);
  const [companion, planet, moon] = new Uint32Array(memory, pointer + 48, 3);
  return { position_au: [x, y, z], velocity_km_s: [vx, vy, vz], companion, planet, moon };
}
