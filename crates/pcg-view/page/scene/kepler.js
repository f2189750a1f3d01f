// Where a record's orbit puts it. This is for drawing each frame; a test holds it to `pcg show --at`.

import { cross, radians, turned, unit } from "./vector.js";

/** @import { Json } from "../core/server.js" */

/** The point of an orbit at an eccentric anomaly, in au. @param {Json} orbit @param {number} anomaly */
export function pointAt(orbit, anomaly) {
  const { semi_major_axis_au: axis, eccentricity } = orbit;
  const flat = [axis * (Math.cos(anomaly) - eccentricity), 0, -axis * Math.sqrt(1 - eccentricity ** 2) * Math.sin(anomaly)];
  const swung = turned(flat, [0, 1, 0], radians(orbit.periapsis_argument_deg));
  return turned(turned(swung, [1, 0, 0], radians(orbit.inclination_deg)), [0, 1, 0], radians(orbit.ascending_node_deg));
}

/** @param {Json} orbit @param {number} day */
export const positionOn = (orbit, day) => pointAt(orbit, anomalyOn(orbit, day));

/** The direction from which it is seen to go round anticlockwise. @param {Json} orbit */
export const poleOf = (orbit) => unit(cross(pointAt(orbit, 0), pointAt(orbit, Math.PI / 2)));

/** @param {Json} orbit @param {number} day */
function anomalyOn(orbit, day) {
  const turns = (day % orbit.year_days) / orbit.year_days + orbit.mean_anomaly_deg / 360;
  const mean = 2 * Math.PI * (turns - Math.floor(turns));
  // From pi, Newton's method converges at any eccentricity.
  let anomaly = Math.PI;
  for (let step = 0; step < 24; step++) {
    anomaly -= (anomaly - orbit.eccentricity * Math.sin(anomaly) - mean) / (1 - orbit.eccentricity * Math.cos(anomaly));
  }
  return anomaly;
}
