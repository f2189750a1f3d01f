// Starts the page, and brings each part of it up to date when asked.

import { levelBoard, levelDetails, leaveLevels } from "./boards/levels.js";
import { leaveLoot, lootBoard, lootDetails } from "./boards/loot.js";
import { connect } from "./core/disk.js";
import { byId, h, render } from "./core/dom.js";
import { messageOf } from "./core/format.js";
import { drive } from "./core/frame.js";
import { place, readPlace, writePlace } from "./core/place.js";
import { followRecords } from "./core/records.js";
import { followDocument, loadSchema, shown } from "./core/world.js";
import { editor } from "./editor/editor.js";
import { galaxyDetails } from "./panels/galaxy.js";
import { onShortcut } from "./panels/keys.js";
import { notices } from "./panels/notices.js";
import { isOpen } from "./panels/open.js";
import { blueprintDetails, planetDetails } from "./panels/planet.js";
import { systemDetails } from "./panels/system.js";
import { tools } from "./panels/tools.js";
import { top } from "./panels/top.js";
import { wouldLoseWork } from "./saving/save.js";
import { galaxyScene } from "./scene/galaxy.js";
import { planetScene } from "./scene/planet.js";
import { draw, show } from "./scene/stage.js";
import { systemScene } from "./scene/system.js";

/** @import { Child } from "./core/dom.js" */

/** A view has a scene on the canvases, or else a board in their place. @type {Record<string, { details: () => Child, scene?: import("./scene/stage.js").Scene, board?: () => Child }>} */
const VIEWS = {
  galaxy: { scene: galaxyScene, details: galaxyDetails },
  system: { scene: systemScene, details: systemDetails },
  planet: { scene: planetScene, details: planetDetails },
  blueprint: { scene: planetScene, details: blueprintDetails },
  loot: { board: lootBoard, details: lootDetails },
  levels: { board: levelBoard, details: levelDetails },
};

let hasStarted = false;

function update() {
  followDocument();
  writePlace();
  if (shown.world) {
    const hadFocus = document.activeElement !== document.body || !hasStarted;
    hasStarted = true;
    followRecords();
    const { scene, board, details } = VIEWS[place.view];
    for (const [id, isShown] of Object.entries({ details: isOpen("details"), editor: isOpen("editor"), board, marks: scene })) byId(id).hidden = !isShown;
    if (place.view !== "loot") leaveLoot();
    if (place.view !== "levels") leaveLevels();
    show(scene);
    render(byId("top"), top());
    render(byId("board"), board && h("div", { key: place.view }, board()));
    render(byId("details"), h("div", { key: place.view }, details()));
    render(byId("editor"), isOpen("editor") && editor());
    render(byId("tools"), scene && tools());
    // When what had the focus is gone, the keys should work on the view.
    if (hadFocus && (document.activeElement === document.body || !document.activeElement?.checkVisibility())) byId(scene ? "marks" : "board").focus();
  }
  render(byId("notices"), notices());
}

try {
  await Promise.all([connect(), loadSchema()]);
  addEventListener("hashchange", readPlace);
  addEventListener("keydown", onShortcut);
  addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());
  readPlace();
  drive({ update, draw });
} catch (error) {
  render(byId("notices"), h("p.notice.bad", {}, `The explorer cannot reach pcg: ${messageOf(error)}`));
}
