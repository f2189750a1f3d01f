// How a planet turns under its sun. This is for drawing each frame; a test holds it to `pcg ground --at`.

import { poleOf, positionOn } from "../kepler.js";
import { along, dot, length, moved, scaled, turned, unit } from "../vector.js";

/** @import { Json } from "../../core/server.js" */
/** @import { Vector } from "../vector.js" */

/** A planet whose solar day is longer than this many turns keeps one face to its sun. */
const LONGEST_DAY_TURNS = 500;

export class Daylight {
  /** @param {{ axes: Vector[], day_hours: number, orbits: Json[] }} reply The reply to `daylight`. */
  constructor({ axes, day_hours, orbits }) {
    this.axes = axes;
    this.orbits = orbits;
    this.turnDays = day_hours / 24;
    const year = orbits[orbits.length - 1];
    /** How often the sun goes round the sky in a day, on average. */
    this.noonsADay = 1 / this.turnDays - Math.sign(dot(axes[1], poleOf(year))) / year.year_days;
    this.isStill = Math.abs(this.noonsADay * this.turnDays) * LONGEST_DAY_TURNS < 1;
  }

  /** The planet's own axes, in space. @param {number} day */
  axesAt(day) {
    return this.axes.map((axis) => turned(axis, this.axes[1], 2 * Math.PI * ((day % this.turnDays) / this.turnDays)));
  }

  /** @param {number} day */
  #fromSun(day) {
    return this.orbits.reduce((sum, orbit) => moved(sum, positionOn(orbit, day)), [0, 0, 0]);
  }

  /** @param {number} day @returns {number} */
  sunDistanceAu(day) {
    return length(this.#fromSun(day));
  }

  /** Towards the sun, in the planet's own frame. @param {number} day */
  sunAt(day) {
    return along(this.axesAt(day), unit(scaled(this.#fromSun(day), -1)));
  }

  /** The time by the sun, in 24ths of the planet's day. @param {number} lon @param {number} day */
  hourAt(lon, day) {
    const [x, , z] = this.sunAt(day);
    return (((12 + (lon - (Math.atan2(x, z) * 180) / Math.PI) / 15) % 24) + 24) % 24;
  }

  /** The day nearest to this one on which it is that hour. @param {number} lon @param {number} hour @param {number} near */
  dayAt(lon, hour, near) {
    let day = near;
    // The sun's pace is uneven on an eccentric or tilted planet, so each step goes only part of the way.
    for (let step = 0; step < 40; step++) day += (0.6 * (((hour - this.hourAt(lon, day) + 36) % 24) - 12)) / 24 / this.noonsADay;
    return day;
  }
}
