// A value from the server that follows whatever the page now wants.

import { messageOf } from "./format.js";
import { busyWith, refresh } from "./frame.js";
import { progressOf } from "./server.js";

/** @template T @typedef {(signal: AbortSignal, early: (value: T) => void) => Promise<T>} Load */

/** How long a load that has given nothing may hold up a newer wish. A dragged slider then still shows something. */
const GRACE_MS = 600;

/** The last value stays until the next arrives. A load may hand over a coarse value early. @template T */
export class Resource {
  /** @type {T | undefined} */
  value;
  error = "";
  #key = "";
  /** @type {{ controller: AbortController, mayBeStopped: boolean } | undefined} */
  #running;
  /** @type {Load<T> | undefined} */
  #next;

  get isLoading() {
    return Boolean(this.#running);
  }

  get progress() {
    return progressOf(this.#running?.controller.signal);
  }

  /** @param {unknown} key Everything that the value depends on. @param {Load<T>} load */
  want(key, load) {
    const text = JSON.stringify(key);
    if (text === this.#key) return;
    [this.#key, this.#next, this.error] = [text, load, ""];
    if (this.#running?.mayBeStopped ?? true) this.#startNext();
  }

  /** Stops loading, and keeps the value. The same wish does not start it again. */
  stop() {
    this.#running?.controller.abort();
    this.#running = this.#next = undefined;
  }

  /** Stops loading, and forgets the value. */
  clear() {
    this.stop();
    this.value = undefined;
    this.error = this.#key = "";
  }

  /** Forgets only what is unfinished, which is then asked for again when it is next wanted. */
  abandon() {
    if (this.isLoading) this.clear();
  }

  #startNext() {
    const load = this.#next;
    this.stop();
    if (!load) return;
    const run = { controller: new AbortController(), mayBeStopped: false };
    const { signal } = run.controller;
    this.#running = run;
    const giveWay = () => {
      run.mayBeStopped = true;
      if (!signal.aborted && this.#next) this.#startNext();
    };
    /** @param {T | undefined} value @param {string} error @param {boolean} isLast */
    const deliver = (value, error, isLast) => {
      if (signal.aborted) return;
      // A failure that a newer wish has overtaken is no longer true.
      if (!error || !this.#next) [this.value, this.error] = [value, error];
      if (isLast) this.#startNext();
      else giveWay();
      refresh();
    };
    setTimeout(giveWay, GRACE_MS);
    const loading = load(signal, (value) => deliver(value, "", false));
    busyWith(loading.then((value) => deliver(value, "", true), (error) => deliver(undefined, messageOf(error), true)));
  }
}

/** Waits, so that a wish that is about to change starts no costly work. @param {AbortSignal} signal */
export async function settle(signal) {
  await new Promise((resolve) => setTimeout(resolve, 160));
  signal.throwIfAborted();
}
