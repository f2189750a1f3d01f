// Finding the way: routes, searches, links, the keyboard, and who lives where.

import assert from "node:assert/strict";
import { test } from "node:test";
import { explore, json, write } from "./explorer.js";

const SMALL = "--seed 42 --stars 3000";

test("a route lists every stop, keeps its jump, and says why it fails", async (context) => {
  const { page, enter, box, press, problems, sees } = await explore(context, "--seed 42");
  const stops = () => page.getByRole("list", { name: "Stops" }).locator("span:not(.dot)").allTextContents();
  await enter("From", "1");
  await sees("Fill in To");
  for (const text of ["0", "1,000", "far"]) {
    await enter("Jump, ly", text);
    assert.equal((await problems()).length, 1, text);
  }
  await box("Jump, ly").fill("1 ly");
  await enter("Search", "2");
  await press("Route to");
  assert.equal(await box("Jump, ly").inputValue(), "1");
  assert.match(String(await problems()), /the star nearest to \w+ is [\d,.]+ ly from it/);
  await page.getByRole("button", { name: /^Try / }).click();
  await sees("ly in all");
  assert.deepEqual(await problems(), []);

  await press("World");
  await enter("Stars, exactly", "1e8");
  await enter("Jump, ly", "250");
  const expected = json("route 1 2 --jump 250 --fast --seed 42 --stars 1e8").map((star) => star.name);
  assert.ok(expected.length > 60);
  assert.deepEqual(await stops(), expected);
});

test("slow work shows progress, and stops when it is cancelled or left", async (context) => {
  const { page, url, box, sees, follow } = await explore(context, "--seed 42 --galaxy milky-way");
  const jobs = async () => Object.keys((await (await fetch(`${url}status`, { method: "POST", headers: { "content-type": "application/json" }, body: "{}" })).json()).jobs);
  const allStop = async () => {
    for (let tries = 0; (await jobs()).length > 0; tries++) assert.ok(tries < 100, "the server works on") || (await page.waitForTimeout(100));
  };
  await page.goto(`${url}#/galaxy?from=1&to=2&jump=50&by=fewest`);
  await page.locator("progress[value]").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await sees("The search was cancelled");
  await allStop();
  for (const jump of ["51", "52", "53", "54", "55", "56", "57"]) {
    await box("Jump, ly").fill(jump);
    await page.keyboard.press("Enter");
  }
  await page.locator("progress[value]").waitFor();
  await follow("Loot");
  await allStop();
});

test("a search finds stars, bodies and entities as the command does, and pauses", async (context) => {
  const world = "--seed 42 --stars 6000 --pack frontier";
  const { page, enter, problems, sees, idle, params, press } = await explore(context, world);
  const found = () => page.locator("section", { hasText: /^Search/ }).locator("li span:not(.dot)").allTextContents();
  await enter("Search", "habitabilty > 0.5");
  assert.match(String(await problems()), /habitability/);
  for (const [query, records] of [["star.type=='black-hole'", "stars"], ["biosphere>0.9", "bodies"], ["docks>11&&star.id<200", "station"]]) {
    await enter("Search", query);
    assert.deepEqual(await found(), json(`find ${query} --records ${records} ${world}`).map((it) => it.name), query);
    assert.deepEqual(await problems(), []);
  }
  await enter("From", "1");
  await enter("To", "2");
  const before = params();
  await page.locator("section", { hasText: /^Search/ }).getByRole("link").first().click();
  await sees("Particulars");
  await page.getByRole("navigation", { name: "Where you are" }).getByRole("link").first().click();
  await idle();
  assert.deepEqual({ ...params(), star: undefined }, { ...before, star: undefined });

  await enter("Stars, exactly", "4e11");
  await enter("Search", "star.mass_sun > 500");
  await sees("0 found in the first 200,000 systems");
  await press("Go on");
  await sees("0 found in the first 400,000 systems");
});

test("a link gives the same view, or says that the world differs", async (context) => {
  const first = await explore(context, SMALL, "#/system/42");
  await first.enter("Day", "1,000");
  assert.equal((await first.problems()).length, 1);
  await first.enter("Day", "1000 days");
  await first.box("True scale").check();
  await first.idle();
  const hash = `#${first.page.url().split("#")[1]}`;

  const same = await explore(context, "--seed 1", hash, { reducedMotion: "no-preference" });
  await same.title(json(`show 42 ${SMALL}`).star.name);
  assert.deepEqual([await same.box("Day").inputValue(), await same.box("True scale").isChecked()], ["1000", true]);
  assert.deepEqual([await same.box("Play").count(), await same.page.getByText("different world").count()], [1, 0]);
  await (await explore(context, `${SMALL} --preset classic`, hash)).sees(/different world.*preset realistic, not classic/);
});

test("the keyboard alone goes from the galaxy to a planet and back, and the focus follows", async (context) => {
  const { page, key, params, idle, title } = await explore(context, SMALL);
  const focus = () => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
  await key("ArrowLeft");
  assert.ok(params().camera);
  await key("/");
  await page.keyboard.type("42.1");
  await key("Enter");
  await key("Enter");
  assert.deepEqual([page.url().includes("#/planet/42.1"), await focus()], [true, "marks"]);
  while ((await focus()) !== "Next") await page.keyboard.press("Tab");
  await key("Enter");
  assert.deepEqual([page.url().includes("#/planet/42.1?"), await focus()], [false, "Next"]);
  await page.goBack();
  await page.goBack();
  await idle();
  assert.equal(await focus(), "marks");
  await page.evaluate(() => (location.hash = "#/planet/42"));
  await title(json(`show 42 ${SMALL}`).star.name);
  await page.waitForURL(/#\/system\/42/);
});

test("a sheet has a description, a market and entities, in units that people read", async (context) => {
  const world = `${SMALL} --pack frontier`;
  const [station] = json(`find docks>2 --records station --limit 1 ${world}`);
  const { page, sees, enter, follow } = await explore(context, world, `#/system/${parseInt(station.host)}?body=${station.host}`);
  await sees(json(`describe ${station.host} ${world}`).text);
  assert.doesNotMatch(await page.locator("#details").innerText(), /\de[+-]?\d| kg\b/);
  await follow(`${station.name} station`);
  await enter("Day", "30");
  const [good] = json(`market ${station.address} --at 30 ${world}`).goods;
  const [, buy, , stock] = await page.getByRole("row", { name: good.name }).first().locator("td").allTextContents();
  assert.ok(Math.abs(buy.replace(",", "") / good.buy - 1) < 0.01 && Number(stock.replace(",", "")) === good.stock);
});

test("a download is made once, and only maps that exist are offered", async (context) => {
  const [plain, ringed] = ["is_planet&&!gaseous&&ring_count==0", "ring_count>0"].map((query) => json(`find ${query} --limit 1 ${SMALL}`)[0]);
  const { page, idle, open, choose } = await explore(context, SMALL, `#/planet/${plain.address}`);
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  await choose("Width in pixels", "512");
  await page.getByRole("button", { name: "albedo" }).dblclick();
  await page.getByText("Downloaded").waitFor();
  await idle();
  const offersRings = () => page.getByRole("button", { name: "rings", exact: true }).count();
  assert.equal(await offersRings(), 0);
  await open(`#/planet/${ringed.address}`);
  assert.deepEqual([await offersRings(), names], [1, [`${plain.address}-albedo.png`]]);
});

test("in a narrow window the view keeps the whole width, and one panel lies beneath it", async (context) => {
  write("starts.toml", "[landmark.start]\nwhen = 'is_planet'\ncount = 2\n");
  const { page, press, sees } = await explore(context, `${SMALL} --data starts.toml`, "", { viewport: { width: 420, height: 800 } });
  await sees("start-2");
  await press("Editor");
  const [view, editor] = await Promise.all(["main", "#editor"].map((part) => page.locator(part).boundingBox()));
  assert.ok(view.width === 420 && view.height > 350 && editor.y >= view.y + view.height);
  assert.deepEqual([await page.locator("#details").isVisible(), await page.evaluate(() => document.documentElement.scrollWidth)], [false, 420]);
});
