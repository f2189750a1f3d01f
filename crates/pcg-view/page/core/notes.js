// What the last action has to say.

import { doc } from "./document.js";
import { messageOf } from "./format.js";
import { busyWith, refresh } from "./frame.js";
import { arrivals } from "./place.js";

const NOTE_MS = 9000;

/** @type {{ text: string, isBad: boolean, doc: unknown, arrival: number } | undefined} */
let last;

/** A complaint is about one state of the work in one place, and goes when the user moves on. */
export function note() {
  if (last?.isBad && (last.doc !== doc || last.arrival !== arrivals)) last = undefined;
  return last;
}

/** @param {string} text Nothing takes the note away. */
export function tell(text, isBad = false) {
  const mine = (last = text ? { text, isBad, doc, arrival: arrivals } : undefined);
  if (mine && !isBad) setTimeout(() => last === mine && tell(""), NOTE_MS);
  refresh();
}

/** Does some work, and shows any failure. @param {() => Promise<unknown>} work */
export function attempt(work) {
  tell("");
  return busyWith(work().catch((error) => error?.name !== "AbortError" && tell(messageOf(error), true)));
}
