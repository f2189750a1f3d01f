// Lays a system out for drawing. Orbits span many powers of ten, so distances are squeezed unless
// true scale is asked for. Directions stay true, and sizes never are.

import { isBody, isStar } from "../core/records.js";
import { pointAt, positionOn } from "./kepler.js";
import { clamp, length, scaled, unit } from "./vector.js";

/** @import { Json } from "../core/server.js" */
/** @import { Vector } from "./vector.js" */

/** Where the innermost orbit goes, when the outermost is at 1. */
const INNERMOST = 0.2;
const ORBIT_STEPS = 160;

export class Orrery {
  /**
   * @param {Json} system
   * @param {Json} centre One of its stars or bodies.
   * @param {Json[]} craft The entities that orbit that.
   * @param {boolean} isTrueScale
   */
  constructor(system, centre, craft, isTrueScale) {
    const isPrimary = centre === system.star;
    this.centre = centre;
    this.isTrueScale = isTrueScale;
    /** @type {Json[]} */
    this.orbiters = [...(isPrimary ? [...system.planets, ...system.companions] : (centre.planets ?? centre.moons ?? [])), ...craft];
    /** @type {Json[]} */
    this.belts = isPrimary ? system.belts : [];
    /** @type {number[]} */
    this.zone = isPrimary ? [centre.habitable_zone_au].flat() : [];

    // A far companion would leave no room for the planets, so it is kept just outside them.
    const bodies = this.orbiters.filter((it) => !isStar(it));
    const reaches = (bodies.length ? bodies : this.orbiters).flatMap((it) =>
      [-1, 1].map((side) => it.semi_major_axis_au * (1 + side * it.eccentricity)));
    reaches.push(...this.belts.flatMap((belt) => [belt.inner_au, belt.outer_au]));
    const zone = this.zone.filter((au) => au > Math.min(...reaches) / 30 || reaches.length === 0);
    this.outermost = Math.max(...reaches, ...zone, 1e-9);
    const ratio = Math.min(Math.min(...reaches, ...zone) / this.outermost, 0.99);
    this.power = Math.min(Math.log(isStar(centre) ? INNERMOST : 1.8 * INNERMOST) / Math.log(ratio), 1);
    this.paths = this.orbiters.map((orbit) =>
      Array.from({ length: ORBIT_STEPS + 1 }, (_, step) => this.place(pointAt(orbit, (2 * Math.PI * step) / ORBIT_STEPS))));
    /** How far the picture reaches. In true scale a far companion is left outside it. */
    this.extent = isTrueScale ? 1 : Math.max(1, ...this.paths.flat().map(length));
  }

  /** @param {number} au */
  reach(au) {
    const share = au / this.outermost;
    if (this.isTrueScale) return share;
    return share > 1 ? 1 + 0.3 * (1 - share ** -0.3) : share ** this.power;
  }

  /** @param {Vector} au */
  place(au) {
    return scaled(unit(au), this.reach(length(au)));
  }

  /** @param {Json} orbit @param {number} day */
  placeOn(orbit, day) {
    return this.place(positionOn(orbit, day));
  }

  /** The radius at which a star or body is drawn. @param {Json} record */
  size(record) {
    if (!isBody(record) && !isStar(record)) return 0.012;
    if ([record.type, record.stage].includes("black-hole")) return 0.045;
    if (isStar(record)) return clamp(0.05 * record.radius_sun ** 0.25, 0.018, 0.08) * (record === this.centre ? 1 : 0.7);
    if (record === this.centre) return 0.14;
    return clamp(0.026 * (record.radius_km / 6371) ** 0.33, 0.011, 0.056) * (isBody(this.centre) ? 1.9 : 1);
  }
}
