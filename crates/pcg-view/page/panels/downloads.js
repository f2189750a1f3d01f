// The maps and the model of the surface on show, as files.

import { h } from "../core/dom.js";
import { refresh } from "../core/frame.js";
import { attempt, tell } from "../core/notes.js";
import { subject } from "../core/records.js";
import { progressOf } from "../core/server.js";
import { button, download, progress, section, select } from "../core/widgets.js";
import { ask } from "../core/world.js";
import { surface } from "../scene/planet.js";

const MAPS = ["albedo", "height", "normal", "roughness", "emission", "clouds"];
const WIDTHS = ["512", "1024", "2048", "4096"];
/** The second click of a double click can come after a small file is done. */
const REPEAT_MS = 700;

let width = "2048";
/** @type {{ name: string, controller: AbortController } | undefined} */
let making;
let last = { name: "", at: 0 };

/** @param {string} name @param {object} request */
async function make(name, request) {
  if (making || (name === last.name && performance.now() - last.at < REPEAT_MS)) return;
  const controller = new AbortController();
  [making, last] = [{ name, controller }, { name, at: performance.now() }];
  await attempt(async () => {
    download(name, await ask({ ...request, of: subject(), width: Number(width) }, controller.signal));
    tell(`Downloaded ${name}.`);
  });
  making = undefined;
  refresh();
}

/** @param {string} stem How the files' names start. */
export function downloads(stem) {
  /** @param {string} label @param {string} name @param {object} request */
  const file = (label, name, request) => button(label, () => make(`${stem}-${name}`, request), { "aria-disabled": Boolean(making) });
  const setWidth = (/** @type {string} */ choice) => {
    width = choice;
    refresh();
  };
  const maps = surface.value?.ring_radii ? [...MAPS, "rings"] : MAPS;
  return section("Download",
    h("div.actions", {}, select("Width in pixels", WIDTHS, width, setWidth), file("glTF model", "planet.glb", { op: "model" })),
    h("div.actions", {}, maps.map((map) => file(map, `${map}.png`, { op: "map", map }))),
    making && progress(`Making ${making.name}…`, progressOf(making.controller.signal), () => making?.controller.abort()));
}
