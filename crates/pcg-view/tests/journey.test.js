// What is drawn, in software WebGL: from the galaxy down to the ground, and up to a star again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { explore, json, pcg, read } from "./explorer.js";

const WORLD = "--seed 42 --stars 3000";
const DRAWN = { draws: true };
const [garden] = json(`find is_planet&&biosphere>0.7&&!tidally_locked&&ocean_fraction<0.8 --limit 1 ${WORLD}`);

/** Records where each label of the latest frame was written. */
const watchLabels = (page) => page.evaluate(() => {
  const { fillText, reset } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.reset = function () { globalThis.labels = {}; reset.call(this); };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) { globalThis.labels[text] = { x: x + 6, y }; fillText.call(this, text, x, y); };
});

test("from the galaxy to the ground, and by a star of its night sky to another system", async (context) => {
  const { page, picture, enter, title, idle, key, press, follow, params, box, sees } = await explore(context, WORLD, "", DRAWN);
  const [marks, { star }] = [page.locator("#marks"), json(`show ${parseInt(garden.address)} ${WORLD}`)];
  await watchLabels(page);
  const whole = await picture("galaxy");
  await enter("Search", star.name.toUpperCase());
  assert.notEqual(await picture("neighbours"), whole);
  await page.goBack();
  assert.equal(await picture(), whole);
  await page.goForward();
  await idle();
  const [name, position] = Object.entries(await page.evaluate(() => globalThis.labels)).at(-1);
  await marks.click({ position });
  await title(name);

  await enter("Search", garden.address);
  await picture("system");
  await follow("Open planet");
  await picture("planet");
  await press("Land");
  const ground = await picture("ground");
  const drawn = await marks.evaluate((it) => ({ ...it.dataset }));
  assert.ok(drawn.zoom >= 15 && drawn.objects > 100 && drawn.tiles <= 400, JSON.stringify(drawn));
  const [lat, lon] = params().camera.split(",");
  const spot = json(`ground ${garden.address} --lat ${lat} --lon ${lon} ${WORLD}`);
  assert.match(await page.locator("section", { hasText: /^Here/ }).innerText(), new RegExp(`Biome\\s+${spot.biome}`));
  assert.ok(Math.abs(drawn.height - spot.height_m) < 0.5, `the camera stands at ${drawn.height} m, and the ground is at ${spot.height_m} m`);
  await key("w");
  const [north, east, , heading] = params().camera.split(",");
  assert.ok((north - lat) * Math.cos(heading) + (east - lon) * Math.sin(heading) > 0, "it walks the way that it faces");

  await box("Time of day").fill("23.5");
  await idle();
  const { day, camera } = params();
  assert.ok(json(`ground ${garden.address} --lat ${lat} --lon ${lon} --at ${day} ${WORLD}`).sun_altitude_deg < -10);
  await page.evaluate((hash) => (location.hash = hash), `#/planet/${garden.address}?day=${day}&camera=${camera.replace(/[^,]*,[^,]*$/, "0,1.5708")}`);
  assert.notEqual(await picture("night"), ground);
  // Looking straight up with north at the bottom, a star is where the command says that it is.
  const sky = json(`sky ${garden.address} --lat ${lat} --lon ${lon} --at ${day} --magnitude 30 ${WORLD}`);
  const seen = sky.find((it) => it.altitude_deg > 68);
  const { width, height } = await marks.boundingBox();
  const [out, turn] = [0.9 * width * Math.tan(((90 - seen.altitude_deg) * Math.PI) / 180), (seen.azimuth_deg * Math.PI) / 180];
  await marks.click({ position: { x: width / 2 + out * Math.sin(turn), y: height / 2 + out * Math.cos(turn) } });
  await sees(`magnitude ${seen.magnitude.toFixed(1)}`);
  await page.getByRole("link", { name: `Go to ${seen.name}` }).click();
  await page.waitForURL(new RegExp(`#/system/${seen.id}\\?`));
});

test("a table's slider changes the pixels, and the saved pack gives the command the same planet", async (context) => {
  const { page, picture, press, choose, box } = await explore(context, `${WORLD} --save-pack tuned.toml`, `#/planet/${garden.address}`, DRAWN);
  const before = await picture();
  await press("Tables");
  await choose("Table", "blueprint");
  await page.locator(".rows").getByRole("button", { name: new RegExp(`^${garden.blueprint} .*%`) }).click();
  await page.locator("summary", { hasText: /^Look/ }).click();
  await box(`blueprint.${garden.blueprint}.look.continents, least`).press("End");
  assert.notEqual(await picture("tables"), before);
  await press("Undo");
  assert.equal(await picture(), before);
  await press("Redo");
  await press("Save (1)");

  await choose("Width in pixels", "512");
  const [download] = await Promise.all([page.waitForEvent("download"), press("albedo")]);
  const albedo = (data) => pcg(`texture ${garden.address} ${WORLD} --size 512 --preview-size 16 --out maps${data}`) && read("maps/albedo.png", "base64");
  const pixels = (png) => page.evaluate(async (bytes) => {
    const pen = new OffscreenCanvas(512, 256).getContext("2d");
    pen.drawImage(await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))])), 0, 0);
    return new Uint8Array(await crypto.subtle.digest("SHA-256", pen.getImageData(0, 0, 512, 256).data)).join();
  }, png);
  const downloaded = await pixels(Buffer.concat(await (await download.createReadStream()).toArray()).toString("base64"));
  assert.equal(downloaded, await pixels(albedo(" --data tuned.toml")));
  assert.notEqual(downloaded, await pixels(albedo("")));
});

test("the map shows territory and lanes, and the system view follows the selection", async (context) => {
  const world = "--seed 42 --stars 600 --pack frontier";
  const { page, picture, box, open, params, idle, press } = await explore(context, world, "", DRAWN);
  const pictures = [await picture("territory")];
  for (const layer of ["Territory", "Lanes"]) {
    await box(layer).uncheck();
    pictures.push(await picture());
  }
  assert.equal(new Set(pictures).size, 3);

  await watchLabels(page);
  const [planet] = json(`find is_planet&&orbits_companion --limit 1 ${world}`);
  const sun = json(`show ${planet.address.split(".")[0]} ${world}`);
  await open(`#/system/${sun.id}`);
  assert.ok(sun.name in (await page.evaluate(() => globalThis.labels)), "the companion starts on screen");
  await press(`${planet.name} ${planet.kind}${planet.population > 0 ? ", inhabited" : ""}`);
  assert.equal(params().moons, sun.address);

  const [station] = json(`find docks>2 --records station --limit 1 ${world}`);
  await open(`#/system/${parseInt(station.host)}?body=${station.address}`);
  assert.equal(params().moons, station.host);
  assert.ok(station.name in (await page.evaluate(() => globalThis.labels)));
  await picture("station");
  await page.locator("#details .list button").first().click();
  await idle();
  assert.equal(params().moons, undefined);
});

test("a wide view of mountains asks for no tile twice", async (context) => {
  const { page } = await explore(context, "--seed 42 --galaxy milky-way", "#/loot", DRAWN);
  const { held, repeated } = await page.evaluate(async () => {
    const [{ ask }, { Tiles }, { Flyer }] = await Promise.all(["core/world", "scene/ground/tiles", "scene/ground/flyer"].map((it) => import(`/${it}.js`)));
    const askGround = (question) => ask({ op: "ground", of: { address: "14678470668.6" }, ask: question });
    const { radius_m, height_range_m } = await askGround({ op: "describe" });
    const [tiles, camera, asked] = [new Tiles(radius_m, height_range_m), Object.assign(new Flyer(), { width: 900, height: 286 }), new Set()];
    camera.fit(radius_m, false, 0);
    camera.set([15.69, -152.7, 2, 0, 0]);
    for (;;) {
      camera.groundM = tiles.heightAt(camera.up);
      const [want] = tiles.select(camera).wants.sort((a, b) => a.rank - b.rank);
      if (!want || asked.has(want.name)) return { held: tiles.held.size, repeated: want?.name };
      asked.add(want.name);
      want.take(await askGround(want.question));
    }
  });
  assert.ok(held > 300 && held <= 400 && !repeated, `it holds ${held} tiles, and asked again for ${repeated}`);
});
