// Numbers and field names, as people read them.

/** The endings of field names that are units. Longer ones come first. */
const UNITS = Object.entries({
  _m_s2: "m/s²", _deg_day: "°/day", _kg_m3: "kg/m³", _m3_s: "m³/s", _k_km: "K/km", _km: "km", _kg: "kg", _au: "au", _ly: "ly",
  _days: "days", _years: "years", _hours: "h", _bar: "bar", _deg: "°", _gyr: "billion years", _dex: "dex", _sun: "× Sun",
  _earth: "× Earth", _mm: "mm", _k: "K", _m: "m",
});
const POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export const AU_KM = 149_597_870.7;

/** Splits `radius_km` into `Radius` and `km`. @param {string} key */
export function nameOf(key) {
  const [ending, unit] = UNITS.find(([ending]) => key.endsWith(ending)) ?? ["", ""];
  const words = key.slice(0, key.length - ending.length).replaceAll("_", " ");
  return { label: words.charAt(0).toUpperCase() + words.slice(1), unit };
}

/** @param {number} value */
export function number(value) {
  const size = Math.abs(value);
  if (size >= 1e6 && size < 1e15) {
    return value.toLocaleString("en", { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 3 });
  }
  if (size !== 0 && (size < 1e-6 || size >= 1e15)) {
    const [digits, power] = value.toExponential(1).split("e");
    return `${digits} × 10${String(Number(power)).replace("-", "⁻").replace(/\d/g, (digit) => POWERS[Number(digit)])}`;
  }
  return value.toLocaleString("en", size >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: size < 0.01 ? 2 : 3 });
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  if (share > 0 && share < 1e-4) return `1 in ${number(Number((1 / share).toPrecision(2)))}`;
  return `${Number((share * 100).toPrecision(share < 0.1 ? 2 : 3))}%`;
}

/** @param {number} days */
export function duration(days) {
  const size = Math.abs(days);
  if (size >= 730) return `${number(days / 365.25)} years`;
  if (size >= 3 || size === 0) return `${number(days)} days`;
  return size >= 1 / 24 ? `${number(days * 24)} hours` : `${number(days * 1440)} minutes`;
}

/** @param {number} metres */
export function distance(metres) {
  const au = metres / 1000 / AU_KM;
  if (au >= 0.05) return `${number(au)} au`;
  return Math.abs(metres) >= 10_000 ? `${number(metres / 1000)} km` : `${number(Number(metres.toFixed(1)))} m`;
}

/** @param {number} kelvin */
export const celsius = (kelvin) => `${number(Math.round(kelvin - 273.15) + 0)} °C`;

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
