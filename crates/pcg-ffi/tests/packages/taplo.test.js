// Taplo, given `pcg data schema`, must agree with `pcg data check`.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const ROOT = resolve(import.meta.dirname, "../../../..");
const pcg = (...words) => execFileSync(process.env.PCG, words, { maxBuffer: 1 << 24, stdio: "pipe" });

// A removal of each form of value, and patches that would be too small or too large as whole tables.
const PATCHES = {
  realistic: `
    air.nitrogen.gases.argon.remove = true
    air.nitrogen-oxygen.gases = {}
    air.nitrogen-oxygen.thermostat_k.remove = true
    substance.water.elements.remove = false
    blueprint.lava.remove = true
    galaxy.spiral.stars = 4e11
    system.mine = { position_ly = [1, 2, 3], planets = [{ eccentricity = 0.999 }] }`,
  classic: `
    classic.planet_count = [1, 3]
    planet.solid.atmosphere.remove = true
    planet.mine = { extends = "solid", made_of = "gas" }`,
};

const MISTAKES = [
  "air.nitrogen.gases.argon = 'much'",
  "air.nitrogen.gases.argon.remove = false",
  "air.nitrogen.gases.argon.remov = true",
  "planet.rocky.wieght = 1",
  "system.mine = { position_ly = [1, 2, 3], planets = [{ eccentricity = 1.2 }] }",
  "system.mine = { position_ly = [1, 2, 3], planets = [{ semi_major_axis_au = -1 }] }",
];

function lint(files, ...options) {
  writeFileSync("schema.json", pcg("data", "schema", ...options));
  const words = ["lint", "--no-auto-config", "--colors=never", `--schema=${pathToFileURL("schema.json")}`, ...files];
  const { status, stderr, stdout } = spawnSync(process.env.TAPLO ?? `${ROOT}/node_modules/.bin/taplo`, words, { encoding: "utf8" });
  return { status, said: stdout + stderr };
}

test("one schema accepts the built-in tables, the shipped packs and patches of either preset", () => {
  for (const [preset, text] of Object.entries(PATCHES)) {
    writeFileSync(`${preset}.toml`, text);
    pcg("data", "check", `${preset}.toml`, "--preset", preset);
    pcg("data", "export", `tables/${preset}`, "--preset", preset);
  }
  const { status, said } = lint(["realistic.toml", "classic.toml", "tables/**/*.toml", `${ROOT}/data/packs/*.toml`]);
  assert.equal(status, 0, said);
  assert.ok(said.match(/total=(\d+)/)[1] > 90, said);
});

test("both refuse a mistake, or a pack of another preset than the one chosen", () => {
  const refusal = (file) => new RegExp(`invalid file.*${file}`);
  const files = MISTAKES.map((text, at) => {
    writeFileSync(`mistake-${at}.toml`, text);
    assert.throws(() => pcg("data", "check", `mistake-${at}.toml`), { status: 2 }, text);
    return `mistake-${at}.toml`;
  });
  const { said } = lint(files);
  for (const file of files) assert.match(said, refusal(file));
  writeFileSync("classic.toml", PATCHES.classic);
  assert.match(lint(["classic.toml"], "--preset", "realistic").said, refusal("classic.toml"));
});
