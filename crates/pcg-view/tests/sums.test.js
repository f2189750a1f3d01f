// The page's own sums, which need no browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Mistake, readNumber } from "../page/core/numbers.js";
import { differences, hashOf, merge } from "../page/core/tree.js";
import { armsOf, stretched, widthOf, withArms } from "../page/editor/galaxy-shape.js";
import { positionOn } from "../page/scene/kepler.js";

test("the page's orbits are the library's", () => {
  const { planets, companions } = JSON.parse(execFileSync(process.env.PCG, "show 42 --seed 42 --at 12345.6 --format json".split(" ")));
  for (const body of [...companions, ...planets, ...planets.flatMap((planet) => planet.moons)]) {
    const gaps = positionOn(body, 12345.6).map((au, axis) => au - body.position_au[axis]);
    assert.ok(Math.hypot(...gaps) < 1e-9 * body.semi_major_axis_au, body.address);
  }
});

test("numbers are read as people type them, or refused", () => {
  const read = { "2,5": 2.5, "0,125": 0.125, "1,000,000": 1e6, "1,234.5": 1234.5, "1 000": 1000, "1_000": 1000, " 4e11 ": 4e11, "−3": -3, ".5": 0.5, "12 LY": 12, "１２": 12 };
  for (const [text, value] of Object.entries(read)) assert.equal(readNumber(text, { unit: "ly" }), value, text);
  for (const text of ["", "1,000", "1.234,5", "1,2,3", "12 au", "0x10", "1e999", "Infinity", "1 2"]) assert.throws(() => readNumber(text, { unit: "ly" }), Mistake, text);
  assert.equal(readNumber("1,000", { isWhole: true }), 1000);
  assert.throws(() => readNumber("2.5", { isWhole: true }), Mistake);
});

test("a merge keeps both sides' changes, and names those that clash", () => {
  const stars = (star) => ({ tables: { star } });
  const base = stars({ a: { x: 1, y: 1 }, b: { x: 1, y: 1 }, c: { x: 1 } });
  const own = stars({ a: { x: 2, y: 1 }, b: { x: 2, y: 1 }, c: { x: 2 } });
  const { merged, clashes } = merge(base, own, stars({ a: { x: 1, y: 3 }, c: { x: 3 } }));
  assert.deepEqual(merged, stars({ a: { x: 2, y: 3 }, b: { x: 2, y: 1 }, c: { x: 2 } }));
  assert.deepEqual(clashes.map((path) => path.slice(2).join(".")), ["b", "c.x"]);
  assert.deepEqual(differences({ edits: {} }, { edits: { 7: {} } }), []);
  assert.equal(hashOf({ a: 1, b: { c: 2 }, d: {} }), hashOf({ b: { c: 2 }, a: 1 }));
  assert.notEqual(hashOf({ a: 1, b: 2 }), hashOf({ a: 2, b: 1 }));
});

test("arms and size change every part that they should, and no other", () => {
  const wound = (weight, count) => ({ weight, disc: { radius_ly: 50, arms: { count, pitch_deg: 16 } } });
  const row = { components: { old: wound(20, 2), dust: wound(0, 2), spurs: wound(2, 5) } };
  const five = { components: withArms(row, row, 5) };
  assert.deepEqual(Object.values(withArms(five, row, 3)).map((part) => part.disc.arms.count), [3, 3, 5]);
  assert.deepEqual([widthOf(stretched(row, 3)), stretched(row, 3).components.old.disc.arms.pitch_deg], [300, 16]);
  const classic = { components: { core: { weight: 1 }, "arm-1": { weight: 6, arm: { rotation: 0 } }, "arm-2": { weight: 6, arm: { rotation: 0.5 } } } };
  const three = withArms(classic, classic, 3);
  assert.deepEqual([armsOf({ components: three }), three["arm-3"]], [3, { weight: 4, arm: { rotation: 0.666667 } }]);
});
