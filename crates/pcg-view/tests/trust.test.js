// Whole jobs in the editor, checked against the saved files and what the command makes of them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { exists, explore, json, pcg, read, write } from "./explorer.js";

const WEIGHT = "star.red-dwarf.weight, exactly";

/** Opens a row in the Tables tab. */
async function openRow({ page, press, choose, idle }, table, id) {
  await press("Tables");
  await choose("Table", table);
  await page.locator(".rows button", { has: page.getByText(id, { exact: true }) }).click();
  await idle();
}

/** Writes a saved world that no test has touched, and gives the option that opens it. */
function newWorld(name) {
  if (!exists("first")) pcg("generate --seed 42 --stars 50 --picture-size 32 --out first");
  write(name, read("first/world.toml"));
  return `--world ${name}`;
}

test("the seed, galaxy, count, shape and edits outlast a restart, and the command gives that world", async (context) => {
  const options = "--seed 42 --galaxy milky-way --stars 900 --save-pack all.toml";
  const first = await explore(context, options);
  await first.enter("Seed", "7");
  await first.choose("Galaxy", "barred");
  await first.enter("Stars, exactly", "1,234");
  await first.enter("Arms, exactly", "5");
  const width = Number(await first.box("Size, exactly").inputValue());
  await first.enter("Size, exactly", `${width / 2} ly`);
  assert.equal(await first.page.locator("#editor [aria-label*='stars' i][type=range]").count(), 1);
  await first.enter("Search", "3.1");
  await first.enter("Name of 3.1", "Haven");
  await first.key("Control+s");
  await first.sees("Saved all.toml and all.world");
  await first.stop();

  const { page, box, sees, enter, title } = await explore(context, options);
  await sees("1,234 systems · realistic · seed 7");
  await sees("The command line named seed 42");
  const shown = await Promise.all(["Galaxy", "Arms, exactly", "Size, exactly"].map((label) => box(label).inputValue()));
  assert.deepEqual(shown, ["barred", "5", String(width / 2)]);
  assert.equal(await page.getByRole("button", { name: "Save", exact: true }).getAttribute("aria-disabled"), "true");
  await enter("Search", "Haven");
  await title("Haven");
  const [saved, packed, plain] = ["--world all.world", "--seed 7 --galaxy barred --data all.toml", "--seed 7 --galaxy barred"].map((world) => json(`show 3 ${world}`));
  assert.equal(saved.planets[0].name, "Haven");
  assert.deepEqual(saved.star, packed.star);
  assert.notDeepEqual(saved.star.position_ly, plain.star.position_ly);
  assert.equal(json("stars --world all.world").length, 1234);
});

test("undo and redo are exact in a box, and across saves", async (context) => {
  const text = "# My stars\n\n# Rare.\n[star.carbon]\nweight = 5 # for now\nclass = \"C\"\nmass_sun = [1.0, 3.0]\n\n[star.red-dwarf]\nweight = 40\n";
  write("undo.toml", text);
  const explorer = await explore(context, "--seed 42 --stars 50 --data undo.toml");
  const { box, enter, key, press, sees } = explorer;
  await openRow(explorer, "star", "red-dwarf");
  await enter(WEIGHT, "12");
  await key("Control+z");
  assert.equal(await box(WEIGHT).inputValue(), "40");
  await key("Control+s");
  assert.equal(read("undo.toml"), text);

  await box(WEIGHT).fill("2,5");
  await key("Control+s");
  await sees("Saved undo.toml");
  assert.equal(read("undo.toml"), text.replace("40", "2.5"));
  await openRow(explorer, "star", "carbon");
  await press("Remove");
  await press("Save (1)");
  assert.equal(read("undo.toml"), "# My stars\n\n[star.red-dwarf]\nweight = 2.5\n");

  await key("Control+z");
  await key("Control+z");
  await press("Save (2)");
  assert.equal(read("undo.toml"), text);
  await key("Control+y");
  await press("Save (1)");
  assert.equal(read("undo.toml"), text.replace("40", "2.5"));
  assert.ok(!exists("undo.world"));
});

test("a number is read or refused, and a refused one stops a save", async (context) => {
  const explorer = await explore(context, "--seed 42 --stars 50 --save-pack numbers.toml");
  const { box, enter, key, problems } = explorer;
  await openRow(explorer, "star", "red-dwarf");
  await enter(WEIGHT, "1.23456789");
  for (const [text, cause] of [["1,500", /1500 or 1.5/], ["lots", /Write a number/], ["-3", /least is 0/]]) {
    await enter(WEIGHT, text);
    assert.equal(await box(WEIGHT).inputValue(), text);
    assert.match(String(await problems()), cause);
  }
  await key("Control+s");
  assert.ok(!exists("numbers.toml"));
  await key("Escape");
  assert.equal(await box(WEIGHT).inputValue(), "1.23456789");
  await key("Control+s");
  assert.equal(read("numbers.toml"), "[star.red-dwarf]\nweight = 1.23456789\n");
  assert.deepEqual(await problems(), []);
});

test("unsaved work outlasts Back and a reload, and is dropped only after a question", async (context) => {
  const { page, enter, press, key, idle, box, title } = await explore(context, "--seed 42 --stars 50");
  await enter("Seed", "43");
  await enter("Search", "7.1");
  await enter("Name of 7.1", "Haven");
  await page.goBack();
  await idle();
  assert.equal(await box("Seed").inputValue(), "43");
  await enter("Seed", "44");
  await press("Cancel");
  assert.equal(await box("Seed").inputValue(), "43");
  await enter("Seed", "44");
  await press("Change it, and drop the edits");

  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  await idle();
  assert.deepEqual([asked, await box("Seed").inputValue()], [["beforeunload"], "44"]);
  await key("Control+z");
  await enter("Search", "7.1");
  await title("Haven");
  const [download] = await Promise.all([page.waitForEvent("download"), key("Control+s")]);
  const system = json(`show 7 --world ${await download.path()}`);
  assert.deepEqual([system.star.galaxy_seed, system.planets[0].name], ["43", "Haven"]);
});

test("unsaved work waits while other files are served, and never enters them", async (context) => {
  const own = "--seed 42 --stars 40 --save-pack mine.toml";
  const { enter, restart, sees, title, key, press, follow, problems } = await explore(context, own, "#/system/7?body=7.1");
  await enter("Name of 7.1", "Precious");
  await restart("--seed 42 --stars 40 --save-pack theirs.toml");
  await sees("also holds unsaved changes to mine.toml");
  await title(json("show 7.1 --seed 42").name);
  await key("Control+s");
  assert.ok(!exists("theirs.world"));
  await restart(own);
  await title("Precious");
  assert.deepEqual(await problems(), []);
  await key("Control+s");
  assert.equal(json("show 7.1 --world mine.world").name, "Precious");

  await press("World");
  await enter("Stars, exactly", "5");
  await sees("With 5 stars there is no 7.1");
  await press("Drop those edits");
  await follow("To the galaxy");
  assert.deepEqual(await problems(), []);
});

test("a weight in a pool is a number like any other", async (context) => {
  const { enter, key, sees } = await explore(context, "--seed 42 --stars 40 --save-pack pools.toml", "#/loot/space-loot");
  const box = "table.space-loot.pools.supplies.entries.medkit.weight, exactly";
  await enter(box, "-3");
  await sees("The least is 0");
  await enter(box, "2,5%");
  await key("Control+s");
  assert.equal(json("odds space-loot --data pools.toml").items.find((it) => it.item === "medkit").chance.toFixed(6), "0.025000");
});

test("a value that changed on disk too is shown, and other changes merge", async (context) => {
  const pack = (weight, stars) => `star.red-dwarf.weight = ${weight}\ngalaxy.spiral.stars = ${stars}\n`;
  write("both.toml", pack(1, 30));
  const explorer = await explore(context, "--seed 42 --data both.toml");
  const { page, enter, key, press, box, sees } = explorer;
  await openRow(explorer, "star", "red-dwarf");
  for (const [choice, kept] of [["Take the file's", 33], ["Keep mine", 2]]) {
    await enter(WEIGHT, "2");
    const theirs = choice === "Keep mine" ? 444 : 33;
    write("both.toml", pack(theirs, 400));
    await key("Control+s");
    assert.match(await page.getByRole("dialog").innerText(), new RegExp(`star.red-dwarf.weight\\s+${theirs}\\s+2`));
    assert.equal(read("both.toml"), pack(theirs, 400));
    await press(choice);
    assert.deepEqual([read("both.toml"), await box(WEIGHT).inputValue()], [pack(kept, 400), String(kept)]);
  }
  await sees("400 systems");
});

test("a mistake, on disk or in the page, has a true message that goes once it is mended", async (context) => {
  write("live.toml", "galaxy.spiral.stars = 30");
  const explorer = await explore(context, "--seed 42 --data live.toml");
  const { page, sees, press, problems, idle } = explorer;
  write("live.toml", "galaxy.spiral.starz = 5000");
  await sees("starz");
  assert.ok(await page.getByText("30 systems").isVisible());
  write("live.toml", "galaxy.spiral.stars = 400");
  await sees("400 systems");
  await explorer.enter("Stars, exactly", "60");
  await openRow(explorer, "galaxy", "spiral");
  await press("Remove");
  assert.match(String(await problems()), /the world before this mistake/);
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await idle();
  await sees("the files without your unsaved changes");
  await sees("400 systems");
  await press("Undo");
  await sees("60 systems");
  assert.deepEqual(await problems(), []);
});

test("a row that is removed and added again is a new row", async (context) => {
  const explorer = await explore(context, "--seed 42 --stars 50 --save-pack again.toml");
  await openRow(explorer, "star", "white-dwarf");
  await explorer.press("Remove");
  await explorer.key("Control+s");
  await openRow(explorer, "star", "red-dwarf");
  await explorer.enter("Id of a new row", "white-dwarf");
  await explorer.key("Control+s");
  const stars = json("find star.type=='white-dwarf' --records stars --limit 5 --seed 42 --data again.toml");
  assert.deepEqual(stars.map((star) => star.class), Array(5).fill("M"));
});

for (const options of ["--preset classic", "--pack frontier"]) {
  test(`with ${options}, every table has controls and takes a new row that is valid`, async (context) => {
    const pack = `rows${options.split(" ")[1]}.toml`;
    const { page, press, choose, enter, box, problems, key } = await explore(context, `--seed 42 --stars 40 ${options} --save-pack ${pack}`);
    await press("Tables");
    const { properties } = JSON.parse(pcg(`data schema ${options.startsWith("--preset") ? options : "--preset realistic"}`));
    const refused = [];
    for (const table of await box("Table").locator("option").allTextContents()) {
      await choose("Table", table);
      if (!properties[table].additionalProperties) continue;
      await enter("Id of a new row", `new${table.replaceAll("_", "")}`);
      const found = await problems();
      if (found.length > 0) refused.push(`${table}: ${found}`) && (await key("Control+z"));
      if (!["galaxy", "star", "planet", "blueprint"].includes(table)) continue;
      const offered = await page.locator("#editor").evaluate((editor) =>
        [...editor.querySelectorAll(".name, .add option")].map((it) => it.value ?? it.title.split("\n")[0].split(".")[2]));
      const keys = Object.keys(properties[table].additionalProperties.properties);
      assert.deepEqual(keys.filter((name) => name !== "remove" && !offered.includes(name)), [], table);
    }
    assert.deepEqual(refused, []);
    await key("Control+s");
    pcg(`data check ${pack} ${options}`);
  });
}

test("a kept blueprint is the planet that was on screen", async (context) => {
  const [{ address }] = json("find is_planet&&tidally_locked&&blueprint=='desert' --limit 1 --seed 42");
  const { press, enter, title, box, key } = await explore(context, "--seed 42 --save-pack looks.toml", `#/planet/${address}`);
  const values = () => Promise.all(["continents", "mountains"].map((name) => box(`${name}, exactly`).inputValue()));
  const before = await values();
  await press("Lock continents");
  await press("Reroll");
  const after = await values();
  assert.ok(Math.abs(after[0] / before[0] - 1) < 1e-3 && after[1] !== before[1]);
  await enter("Id of a new blueprint", "dune");
  await title("dune");
  await key("Control+s");
  const draw = (subject, out) => pcg(`texture ${subject} --size 64 --preview-size 32 --out ${out}`) && ["albedo", "height", "preview"].map((map) => read(`${out}/${map}.png`, "base64"));
  assert.deepEqual(draw("--blueprint dune --data looks.toml --seed 5", "kept"), draw(`${address} --world looks.world`, "seen"));
});

for (const [file, options] of [["alone.toml", ""], ["under.toml", " --save-pack over.toml"]]) {
  test(`a saved world's planet takes a kept blueprint, after the patch report${options}`, async (context) => {
    const world = newWorld(file);
    pcg(`edit ${world} 7 name=Home`);
    const { page, enter, open, choose, key, press, sees, box } = await explore(context, world + options, "#/blueprint/desert");
    await enter("Id of a new blueprint", "dune");
    await open("#/planet/7.1");
    await choose("Its blueprint", "dune");
    const before = read(file);
    await key("Control+s");
    assert.match(await page.getByRole("dialog").innerText(), /blueprint\.dune: added/);
    await press("Cancel");
    assert.equal(read(file), before);
    await key("Control+s");
    await press("Save");
    await sees(`${file}.`);
    assert.equal(json(`show 7.1 ${world}`).blueprint, "dune");
    assert.equal(await box("Its blueprint").inputValue(), "dune");
  });
}

test("tables saved into a world keep its edited systems, as the report says, and undo takes them out again", async (context) => {
  const world = newWorld("patched.toml");
  const [dwarf, other] = json(`find star.type=='red-dwarf' --records stars --limit 2 ${world}`);
  pcg(`edit ${world} ${dwarf.id} name=Home`);
  const before = pcg(`systems ${world} --format jsonl`);
  const explorer = await explore(context, world);
  const { page, enter, key, press, title } = explorer;
  await openRow(explorer, "star", "red-dwarf");
  await enter(WEIGHT, "0");
  await enter("Search", "Home");
  await explorer.sees("red dwarf");
  await key("Control+s");
  assert.match(await page.getByRole("dialog").innerText(), new RegExp(`of stars change[^]*${dwarf.id} \\(edited\\)`));
  await press("Save");
  assert.deepEqual([dwarf, other].map(({ id }) => json(`show ${id} ${world}`).star.type === "red-dwarf"), [true, false]);
  await title("Home");
  await press("Undo");
  await key("Control+s");
  await press("Save");
  assert.equal(pcg(`systems ${world} --format jsonl`), before);
});

test("a saved edit stays in its form, marked, and names stay text", async (context) => {
  const world = newWorld("saved.toml");
  const { page, press, enter, title, box, key } = await explore(context, world, "#/system/7");
  const name = "<img src=x><b>Ho</b>";
  await enter("Name of 7", name);
  await title(name);
  await press("Unsaved");
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await press("Save (1)");
  assert.equal(json(`show 7 ${world}`).star.name, name);
  await press("Edit");
  assert.deepEqual([await box("Name of 7").inputValue(), await page.locator("#editor mark").allTextContents()], [name, ["edited"]]);
  await press("Give name back to the generator");
  await key("Control+s");
  assert.equal(json(`show 7 ${world}`).star.name, json("show 7 --seed 42").star.name);
});

test("a weight moves the odds, and a recipe its levels, as the command has them", async (context) => {
  write("game.toml", "[table.enemies.entries]\nrat = 70  # common\nwolf = { weight = 30, count = [2, 4] }\n");
  const { page, enter, follow, key } = await explore(context, "--seed 42 --stars 40 --data game.toml", "#/loot/enemies");
  await enter("table.enemies.entries.rat.weight, exactly", "10");
  assert.match(await page.getByRole("row", { name: /^wolf/ }).innerText(), /75%\s+was 30%\s+2.25/);

  await follow("Levels");
  await follow("cave");
  const captions = () => page.locator("figcaption").allTextContents();
  const before = await captions();
  await enter("step.cave.rock, exactly", "0.42");
  const after = await captions();
  assert.ok(after.length === 6 && String(after) !== String(before));
  await key("Control+s");
  assert.ok(read("game.toml").includes("rat = 10  # common"));
  assert.equal(json("odds enemies --data game.toml").items.find((it) => it.item === "wolf").chance, 0.75);
  assert.ok(after[1].includes(` ${json("level cave --seed 2 --data game.toml").route.length - 1} steps`), after[1]);
});
