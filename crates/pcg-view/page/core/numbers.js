// Reads numbers as people type them. One that could be read in two ways is refused.

/** What is wrong with something that was typed. */
export class Mistake extends Error {}

/** @typedef {{ minimum?: number, maximum?: number, exclusiveMinimum?: number, isWhole?: boolean, unit?: string }} Limits */

/** @param {string} typed @param {Limits} [limits] @returns {number} */
export function readNumber(typed, { minimum = -Infinity, maximum = Infinity, exclusiveMinimum = -Infinity, isWhole = false, unit = "" } = {}) {
  let text = typed.normalize("NFKC").trim().replace(/^−/, "-");
  if (unit && text.toLowerCase().endsWith(unit.toLowerCase())) text = text.slice(0, -unit.length).trim();
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text) && !isWhole) {
    throw new Mistake(`${text} could be ${text.replace(",", "")} or ${Number(text.replace(",", "."))}; write the one that you mean.`);
  }
  const isGrouped = /^[+-]?[1-9]\d{0,2}([, _'])\d{3}(\1\d{3})*(\.\d*)?$/.test(text);
  text = isGrouped ? text.replace(/[, _']/g, "") : text.replaceAll("_", "").replace(",", ".");
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
  if (!Number.isFinite(value)) throw new Mistake(`Write a number, such as ${isWhole ? "12" : "2.5"}${unit ? `, in ${unit}` : ""}.`);
  if (isWhole && !Number.isInteger(value)) throw new Mistake("Write a whole number.");
  if (value <= exclusiveMinimum) throw new Mistake(`It must be more than ${exact(exclusiveMinimum)}.`);
  if (value < minimum) throw new Mistake(`The least is ${exact(minimum)}.`);
  if (value > maximum) throw new Mistake(`The most is ${exact(maximum)}.`);
  return value;
}

/** The shortest text that reads back as this very number. @param {number} value */
export function exact(value) {
  const powered = value.toExponential().replace("+", "");
  return Math.abs(value) >= 1e7 && powered.length < String(value).length ? powered : String(value);
}
