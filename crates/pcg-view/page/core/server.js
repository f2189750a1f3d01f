// Requests to the server, and how far each has come.

/** @typedef {any} Json */

/** A browser opens six connections. Two are left for the files, so that slow work never holds up a save. */
const MOST_AT_ONCE = 4;

/** A refusal from the server, with its code from pcg-api. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} route
 * @param {Json} message
 * @param {AbortSignal} [signal] Aborting also stops the work on the server.
 * @returns {Promise<Json>} Parsed JSON, or else an `ArrayBuffer`.
 */
export async function post(route, message, signal) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(message), signal });
  const isJson = response.headers.get("content-type") === "application/json";
  if (response.ok) return isJson ? response.json() : response.arrayBuffer();
  const refusal = isJson ? await response.json() : { code: "", message: await response.text() };
  throw new Refusal(refusal.code, refusal.message);
}

/** The signal of each request that has been sent, by its name. @type {Map<string, AbortSignal | undefined>} */
const running = new Map();
/** @type {((value: unknown) => void)[]} */
const waiting = [];
/** @type {Record<string, number>} */
let progress = {};

/** Asks about the world when a connection is free. @param {Json} message @param {AbortSignal} [signal] */
export async function postInTurn(message, signal) {
  while (running.size >= MOST_AT_ONCE) await new Promise((resolve) => waiting.push(resolve));
  const job = crypto.randomUUID();
  running.set(job, signal);
  try {
    return await post("/api", { ...message, job }, signal);
  } finally {
    running.delete(job);
    waiting.shift()?.(undefined);
  }
}

/** Says whether any of this page's requests has moved on. @param {Record<string, number>} jobs */
export function takeProgress(jobs) {
  const hasMoved = [...running.keys()].some((job) => jobs[job] > (progress[job] ?? 0));
  progress = jobs;
  return hasMoved;
}

/** The share that is done of the work under a signal, or 0 if that is not known. @param {AbortSignal} [signal] */
export function progressOf(signal) {
  return Math.max(0, ...[...running].filter(([, own]) => own && own === signal).map(([job]) => progress[job] ?? 0));
}

/** Makes one kind of refusal an absent value. @param {string} code @returns {(error: unknown) => null} */
export const nullIf = (code) => (error) => {
  if (error instanceof Refusal && error.code === code) return null;
  throw error;
};
