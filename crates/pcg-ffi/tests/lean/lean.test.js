// The lean package in the folder PACKAGE gives what the command PCG gives, and names what it leaves out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const { PACKAGE, PCG } = process.env;
const { load } = await import(pathToFileURL(join(PACKAGE, "src/index.js")).href);
const pcg = await load();
const COUNT = 150;

const folder = mkdtempSync(join(tmpdir(), "pcg-lean-"));
after(() => rmSync(folder, { recursive: true }));

const fixture = (path) => fileURLToPath(new URL(`../../../pcg-cli/tests/fixtures/${path}`, import.meta.url));
const source = (path) => ({ name: basename(path), text: readFileSync(path, "utf8") });
const command = (...words) => execFileSync(PCG, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

function written(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** `data` and `world` are paths, and `pack` is a shipped pack's name. */
function open({ data, pack, world, ...settings }) {
  const packs = [...(data ? [source(data)] : []), ...(pack ? [{ shipped: pack }] : [])];
  return pcg.open({ ...settings, packs, world: world && source(world) });
}

/** Compares the text, which has every bit of every number. */
function assertSame(options) {
  const world = open(options);
  const flags = Object.entries(options).flatMap(([key, value]) => [`--${key}`, String(value)]);
  const reply = (request) => new TextDecoder().decode(world.callForBytes(request));
  const printed = (...words) => command(...words, ...flags, "--format", "jsonl").trim().split("\n");
  for (const op of ["stars", "systems"]) {
    const lines = printed(op, "--limit", String(COUNT));
    assert.ok(reply({ op, count: lines.length }) === `[${lines}]`, `${op} of ${flags.join(" ")}`);
  }
  const { added, landmarks } = world.call({ op: "world" });
  for (const address of [...added, ...Object.keys(landmarks)].map(String)) {
    assert.equal(reply({ op: "show", address }), printed("show", address)[0]);
  }
  world.close();
}

test("it is under 2 MB", () => {
  assert.ok(statSync(join(PACKAGE, "pcg.wasm")).size < 2_000_000);
});

test("seeds give the same in every edition and preset", () => {
  for (const edition of [1, 2]) {
    assertSame({ seed: 42, edition, galaxy: "milky-way" });
    assertSame({ seed: "Ve\u0301ga \u1100\u1161", edition, preset: "classic" });
  }
});

test("packs give the same", () => {
  for (const pack of ["frontier", "gardens", "real-systems", "solar-system"]) {
    assertSame({ seed: 7, galaxy: "milky-way", pack });
  }
  for (const name of ["studio", "rare-stars", "shapes"]) {
    assertSame({ seed: 7, data: fixture(`packs/${name}.toml`) });
  }
  const starts = `[landmark.start]
    when = "is_planet && !gaseous"
    count = 4
    apart_jumps = 3
    balance = { of = "composition.Fe", within_jumps = 2, tolerance = 0.3 }
    ensure = { blueprint = "terran" }`;
  assertSame({ seed: 7, stars: 300, data: written("starts.toml", starts) });
});

test("saved worlds give the same", () => {
  for (const path of ["format-1-classic/world.toml", "format-1-realistic/world.toml", "stored/kept.world.toml", "stored/reserved-names.world.toml"]) {
    assertSame({ world: fixture(path) });
  }
  const world = join(folder, "out/world.toml");
  command("generate", "--seed", "7", "--stars", "200", "--pack", "frontier", "--pack", "solar-system", "--out", join(folder, "out"));
  command("edit", "--world", world, "3", "name=Élan", "mass_sun=1.25", 'data.owner={"name": "Ada", "ships": [1, 2.5]}');
  command("edit", "--world", world, "4", "--remove");
  assertSame({ world });
  assertSame({ world, data: fixture("packs/rare-stars.toml") });
  command("data", "adopt", "--world", world, written("heavy.toml", "star.carbon = { weight = 500, mass_sun = [1, 3] }"));
  assertSame({ world });
});

test("a mistake in a pack or a world is reported", () => {
  assert.throws(() => open({ seed: 7, data: written("bad.toml", "star.odd = { weight = -1, mass_sun = [1, 3] }") }), /bad.toml:1[^]*at least 0/);
  const { name, text } = source(fixture("stored/kept.world.toml"));
  assert.throws(() => pcg.open({ world: { name, text: text.replace(/^stars = .*/m, "stars = 'many'") } }), /cannot be read/);
  assert.throws(() => pcg.open({ world: { name, text: text.replace(/^stars = /m, "stars = 1") } }), /hash/);
});

test("what is left out is refused by name", () => {
  const world = open({ seed: 7 });
  const ensure = "landmark.home = { when = 'is_planet', ensure.surface.palette = 'any' }";
  for (const [feature, ask] of [
    ["search", () => world.find("gaseous", { limit: 1 })],
    ["search", () => world.route(1, 2, { jump_ly: 10 })],
    ["surfaces", () => world.surface({ address: 1 })],
    ["surfaces", () => open({ seed: 7, data: written("ensure.toml", ensure) })],
    ["sky", () => world.sky({ place: 1 })],
    ["loot", () => world.roll("space-loot")],
    ["sheets", () => open({ seed: 7, data: fixture("packs/commas.csv") })],
    ["levels", () => world.level("bsp")],
    ["atlas", () => world.call({ op: "factions" })],
    ["edits", () => world.edit(1, { name: "Haven" })],
    ["edits", () => world.toToml()],
    ["edits", () => open({ world: fixture("stored/kept.world.toml"), data: written("new.toml", "trait.lucky = { on = 'star', chance = 0.5 }") })],
  ]) {
    assert.throws(ask, new RegExp(`feature \`${feature}\``));
  }
});
