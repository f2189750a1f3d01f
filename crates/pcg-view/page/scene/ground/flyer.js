// One camera for all heights. Far out it looks down on the globe, and it tips up to the horizon as it falls.
//
// It works in the planet's own frame, in metres and 64 bits.

import { focalFor, prefersStillness } from "../camera.js";
import { across, angleBetween, clamp, cross, dot, mix, moved, radians, rise, scaled, unit } from "../vector.js";

/** @import { Vector } from "../vector.js" */

export const EYE_M = 1.8;
const WALKING_M_S = 4;
/** Above this many radii, a drag turns the globe and not the head. */
const ORBIT = 0.3;
/** A giant has no ground, so the camera stays this many radii over its clouds. */
const LOWEST_OVER_GIANTS = 0.35;
const HIGHEST = 40;
const SECONDS_A_TENFOLD = 1.1;

/** @param {number} lat @param {number} lon */
export function upAt(lat, lon) {
  const level = Math.cos(radians(lat));
  return [level * Math.sin(radians(lon)), Math.sin(radians(lat)), level * Math.cos(radians(lon))];
}

/** Its latitude and longitude. @param {Vector} up */
export const placeOf = ([x, y, z]) => [Math.atan2(y, Math.hypot(x, z)), Math.atan2(x, z)].map((angle) => (angle * 180) / Math.PI);

export class Flyer {
  lat = 0;
  lon = 0;
  /** Above the ground beneath it, so that a link is good before any tile has come. */
  altitude = 1;
  heading = 0;
  /** How far the head is raised from where it rests at this height. */
  look = 0;
  /** The height of that ground. */
  groundM = 0;
  radius = 1;
  width = 1;
  height = 1;
  /** @type {{ from: Vector, to: Vector, start: number, end: number, heading: number, share: number } | undefined} */
  flight;
  #lowest = EYE_M;
  #ringRadii = 0;

  /** @param {number} radius @param {boolean} isGiant @param {number} ringRadii */
  fit(radius, isGiant, ringRadii) {
    if (this.isInOrbit) this.altitude *= radius / this.radius;
    [this.radius, this.#lowest, this.#ringRadii] = [radius, isGiant ? LOWEST_OVER_GIANTS * radius : EYE_M, ringRadii];
    this.#climbTo(this.altitude);
  }

  get focal() {
    // The view widens near the ground, where one looks about.
    return focalFor(this) * mix(0.72, 1, this.#height(0.02, ORBIT));
  }

  /** The height at which the globe and its rings fill the view. */
  get orbitAltitude() {
    const pixels = Math.min(0.39 * this.height, (0.46 * this.width) / clamp(this.#ringRadii, 1.12, 2.6));
    return this.radius * (Math.hypot(1, focalFor(this) / pixels) - 1);
  }

  get isInOrbit() {
    return this.altitude > ORBIT * this.radius;
  }

  get isWalking() {
    return this.altitude < 1.2 * EYE_M;
  }

  get up() {
    return upAt(this.lat, this.lon);
  }

  get eye() {
    return scaled(this.up, this.radius + this.groundM + this.altitude);
  }

  /** Right, up and ahead, on the level. */
  get level() {
    const [up, east] = [this.up, upAt(0, this.lon + 90)];
    const ahead = moved(scaled(cross(up, east), Math.cos(this.heading)), east, Math.sin(this.heading));
    return [cross(ahead, up), up, ahead];
  }

  /** Right, up and back. */
  get axes() {
    const [right, up, ahead] = this.level;
    const pitch = clamp(this.#restingPitch + this.look * (1 - this.#height(0.05, ORBIT)), -Math.PI / 2, Math.PI / 2);
    const back = moved(scaled(ahead, -Math.cos(pitch)), up, -Math.sin(pitch));
    return [right, cross(back, right), back];
  }

  /** How far the horizon lies below the level. */
  get #dip() {
    return Math.acos(this.radius / (this.radius + this.altitude));
  }

  get #restingPitch() {
    return -mix(this.#dip + 0.26 * rise(0.6, 3, Math.log10(this.altitude)), Math.PI / 2, this.#height(0.04, 0.7));
  }

  /** From 0 to 1 between two heights in radii. @param {number} from @param {number} to */
  #height(from, to) {
    return rise(Math.log(from), Math.log(to), Math.log(this.altitude / this.radius));
  }

  /** @param {Vector} direction */
  seesSky(direction) {
    return dot(direction, this.up) > 0.02 - Math.sin(this.#dip);
  }

  /** The place under a pixel, as if the planet were smooth. @param {number} x @param {number} y */
  groundAt(x, y) {
    const [ray, { eye }] = [unit(across(this.axes, [x - this.width / 2, this.height / 2 - y, -this.focal])), this];
    const nearest = -dot(eye, ray);
    const half = nearest ** 2 - this.altitude * (2 * (this.radius + this.groundM) + this.altitude);
    return nearest > 0 && half > 0 ? unit(moved(eye, ray, nearest - Math.sqrt(half))) : undefined;
  }

  /** @param {number} right @param {number} down In pixels. */
  orbit(right, down) {
    if (this.isInOrbit) return this.pan(right, down);
    this.heading = (this.heading - right / this.focal) % (2 * Math.PI);
    this.look = clamp(this.look + down / this.focal, -Math.PI / 2 - this.#restingPitch, Math.PI / 2 - this.#restingPitch);
  }

  /** @param {number} right @param {number} down In pixels. */
  pan(right, down) {
    const step = Math.min(this.altitude * (this.isInOrbit ? 1 : 3), 3 * this.radius) / this.focal;
    this.#moveBy([-right * step, 0, down * step]);
  }

  /** @param {Vector} step Right, up and ahead. @param {number} seconds */
  walk([right, up, ahead], seconds) {
    const speed = Math.min(Math.max(WALKING_M_S, this.altitude * 1.2), this.radius);
    this.#moveBy([right * speed * seconds, 0, ahead * speed * seconds]);
    this.#climbTo(this.altitude * Math.exp(1.5 * up * seconds));
  }

  /** @param {number} degrees East. */
  drift(degrees) {
    this.#standOver(upAt(this.lat, this.lon + degrees));
  }

  /** @param {number} factor @param {Vector} [anchor] The place to fall towards. */
  zoom(factor, anchor) {
    const before = this.altitude;
    // Each tenfold is a new landscape, and there are seven of them.
    this.#climbTo(before * (this.isInOrbit ? factor : factor ** 1.6));
    if (anchor && this.altitude < before) {
      const most = Math.min(1, (3 * before) / (this.radius * angleBetween(this.up, anchor) + 1));
      this.#standOver(between(this.up, anchor, most * (1 - this.altitude / before)));
    }
    this.flight = undefined;
  }

  /** @param {Vector} to @param {number} altitude @param {number} [heading] In orbit, north is at the top. */
  flyTo(to, altitude, heading = altitude > ORBIT * this.radius ? 0 : this.heading) {
    this.flight = { from: this.up, to, start: this.altitude, end: altitude, heading, share: prefersStillness ? 1 : 0 };
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.flight) return;
    const { from, to, start, end, heading } = this.flight;
    // It climbs high enough to see where it is going, and is over that place before it is low.
    const peak = Math.max(start, end, Math.min(0.3 * this.radius * angleBetween(from, to), this.radius));
    const [rising, falling] = [Math.log10(peak / start), Math.log10(peak / end)];
    const share = (this.flight.share = Math.min(this.flight.share + seconds / (SECONDS_A_TENFOLD * (rising + falling + 1)), 1));
    const gone = rise(0, 1, share) * (rising + falling + 1);
    const [climbed, fallen] = [Math.min(gone, rising), clamp(gone - rising - 1, 0, falling)];
    this.#climbTo(share === 1 ? end : start * 10 ** (climbed - fallen));
    this.#standOver(between(from, to, rise(rising, rising + 1, gone)));
    this.look *= 1 - share;
    this.heading = mix(this.heading, heading, share === 1 ? 1 : rise(0.5, 1, share) * 0.2);
    if (share === 1) this.flight = undefined;
  }

  /** The camera as text for the address bar, exact to a centimetre or so. */
  toString() {
    return [this.lat.toFixed(7), this.lon.toFixed(7), this.altitude.toPrecision(5), this.heading.toFixed(3), this.look.toFixed(3)].map(Number).join();
  }

  /** Whether it has come to rest where the address says. @param {string | undefined} text */
  isAt(text) {
    return text?.split(",").map(Number).join() === String(this);
  }

  /** @param {number[]} numbers As `toString` lists them. */
  set([lat, lon, altitude, heading, look]) {
    [this.lat, this.lon] = [clamp(lat, -90, 90), Math.abs(lon) <= 180 ? lon : placeOf(upAt(0, lon))[1]];
    [this.heading, this.look, this.flight] = [heading, clamp(look, -Math.PI, Math.PI), undefined];
    this.#climbTo(altitude);
  }

  /** @param {number} altitude */
  #climbTo(altitude) {
    this.altitude = clamp(altitude, this.#lowest, HIGHEST * this.radius);
  }

  /** @param {Vector} step Right, up and ahead, in metres. */
  #moveBy(step) {
    const [before, [, , ahead]] = [this.lon, this.level];
    this.#standOver(unit(moved(scaled(this.up, this.radius), across(this.level, step))));
    // Over a pole, north is suddenly behind.
    if (dot(ahead, this.level[2]) < 0 && before !== this.lon) this.heading = (this.heading + Math.PI) % (2 * Math.PI);
    this.flight = undefined;
  }

  /** @param {Vector} up */
  #standOver(up) {
    [this.lat, this.lon] = placeOf(up);
  }
}

/** Part of the way from one place to another, over the surface. @param {Vector} from @param {Vector} to @param {number} share */
function between(from, to, share) {
  const [angle, side] = [angleBetween(from, to) * share, unit(moved(to, from, -dot(from, to)))];
  return share >= 1 ? to : moved(scaled(from, Math.cos(angle)), side, Math.sin(angle));
}
