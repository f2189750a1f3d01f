// The JavaScript wrapper, as installed from its tarball.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load, PcgError } from "pcg-wasm";

const pcg = await load();
const world = pcg.open({ seed: 42n, stars: 4e11 });
const refuses = (code, work, message = /./) => assert.throws(work, (error) => error instanceof PcgError && error.code === code && message.test(error.message));

test("arrays agree with records", () => {
  const { star, planets } = world.system(42);
  const stars = world.stars({ first: 42, count: 3, origin: { position_ly: star.position_ly } });
  assert.deepEqual([[...stars.id], [...stars.position.subarray(0, 3)]], [[42, 43, 44], [0, 0, 0]]);
  assert.equal(stars.mass_sun[0], Math.fround(star.mass_sun));
  assert.deepEqual([...world.starsNear(star.position_ly, { count: 5 }).id], world.near(42, { count: 5 }).map((it) => it.id));
  const shown = world.call({ op: "show", address: planets[0].address, at_days: 9 });
  assert.deepEqual(world.positions(42, 9).find((it) => it.planet === 1).position_au, shown.position_au);
});

test("a companion's planets have positions", () => {
  const [{ address }] = world.find("is_planet && orbits_companion", { limit: 1 }).bodies;
  const position = world.allPositions(parseInt(address), 9).find((it) => it.companion && it.planet);
  assert.deepEqual(position.position_au, world.call({ op: "show", address, at_days: 9 }).position_au);
});

test("edits outlast saving", () => {
  const own = pcg.open({ seed: "x", packs: [{ name: "p.toml", text: "galaxy.spiral.stars = 99" }] });
  const [{ address }] = own.find("is_planet", { limit: 1 }).bodies;
  own.edit(address, { name: "Zoë", "data.owner": "Ada" });
  const opened = pcg.open({ world: { name: "save", text: own.toToml() } });
  assert.deepEqual([opened.body("zoë").data, opened.stars({ count: 500 }).count], [{ owner: "Ada" }, 99]);
});

test("options name an edition and shipped packs, and a pack's mistake is not saved", () => {
  const own = pcg.open({ seed: 42, edition: 1, packs: [{ shipped: "solar-system" }] });
  assert.match(own.toToml(), /^format = 1$/m);
  assert.equal(own.system("sol").planets.length, 8);
  const misspelt = pcg.open({ seed: 42, packs: [{ name: "p.toml", text: "level.cave.sizee = 3" }] });
  refuses("bad_data", () => misspelt.toToml(), /sizee/);
});

test("strips of a map add up to the whole, and a surface outlives its world", () => {
  const own = pcg.open({ seed: 1 });
  const surface = own.surface({ blueprint: "terran" });
  own.close();
  const { height } = surface.draw({ width: 32 }, ["height"]);
  assert.equal(height.length, 32 * 16);
  assert.deepEqual(surface.draw({ width: 32, first_row: 10 }, ["height"]).height, height.slice(320));
  refuses("bad_pointer", () => own.system(1), /closed/);
});

test("a planet's points, tiles and meshes agree", () => {
  const terrain = world.terrain({ blueprint: "terran", seed: 7 });
  const [site] = terrain.sites({ count: 1 });
  assert.deepEqual([site.water, site.slope_deg <= 8], ["dry", true]);
  const { tile, within } = terrain.tileAt(site.lat, site.lon, 17);
  const { direction, lat } = terrain.direction(tile, within);
  assert.ok(Math.abs(lat - site.lat) < 1e-9 && Math.abs(terrain.heights(direction)[0] - site.height_m) < 0.01);
  assert.ok(Math.abs(terrain.point(site.lat, site.lon).height_m - site.height_m) < 0.01);

  const { radius_m, biomes } = terrain.describe();
  const { kind, height } = terrain.tile(tile, 9, ["kind", "height"]);
  const { origin_m, ground } = terrain.mesh({ tile }, 9);
  assert.ok(Math.abs(Math.hypot(...origin_m) - radius_m - height[40]) < 0.01 && biomes[kind[0]]);
  assert.deepEqual([ground.positions.length, ground.indices.length, ground.colors[3]], [3 * 81, 6 * 64, 255]);
  const [nearest] = terrain.visibleTiles({ lat: site.lat, lon: site.lon, height_m: site.height_m + 100 });
  assert.ok(terrain.mesh({ ...nearest, skirts: true }, 9).ground.positions.length > 3 * 81);
  assert.ok(terrain.scatter(terrain.tileAt(site.lat, site.lon, 14).tile).objects.length > 0);
  assert.ok(terrain.sun(0)[2] > 0.99);
  refuses("bad_request", () => terrain.point(91, 0), /latitude/);
  refuses("too_large", () => terrain.tile(tile, 5000, ["height"]));
  refuses("bad_request", () => world.terrain({ blueprint: "gas-giant" }), /no ground/);
});

test("a sky is found over frames, and its points, records and pixels agree", () => {
  const sky = pcg.open({ seed: 42, galaxy: "cluster" }).sky({ place: 7, magnitude: 3 });
  let frames = 1;
  while (sky.advance(50) < 1) frames++;
  const [points, [first, second]] = [sky.points(), sky.stars({ count: 2 })];
  assert.ok(frames > 2 && points.count === sky.describe().stars);
  assert.deepEqual([points.id[1], points.direction[4], points.magnitude[0]], [second.id, Math.fround(second.direction[1]), Math.fround(first.magnitude)]);
  assert.deepEqual(sky.pixels({ size: 32, rows: [4, 6] }), sky.pixels({ size: 32 }).slice(4 * 96, 6 * 96));
  assert.equal(new TextDecoder().decode(sky.picture({ size: 32, format: "hdr" }).slice(0, 10)), "#?RADIANCE");
  assert.deepEqual([sky.bodies(), sky.nebulae()], [[], []]);
  refuses("bad_request", () => world.sky({ place: 7, lat: 1 }), /lon/);
  refuses("too_large", () => world.sky({ place: 7, magnitude: 40 }).describe(), /about/);
  refuses("cancelled", () => world.sky({ place: 7 }).stars({}, { cancelled: () => true }));
});

test("mistakes are errors with a cause, and the world goes on", () => {
  refuses("bad_data", () => pcg.open({ seed: 1, packs: [{ name: "p.toml", text: "star.x.wieght = 1" }] }), /weight/);
  refuses("not_found", () => world.body("42.99"));
  refuses("bad_request", () => world.find("radus_km > 1"), /radius_km/);
  refuses("bad_request", () => world.stars({ count: -1 }), /count/);
  refuses("bad_request", () => world.edit(1, { mass_sun: NaN }), /NaN/);
  refuses("bad_request", () => world.surface({ blueprint: "ice" }).draw({ width: 8 }, ["albdo"]), /albedo/);
  refuses("too_large", () => world.stars({ count: 1e9 }));
  refuses("no_route", () => world.route(1, 2, { jump_ly: 1e-6 }));
  assert.equal(world.roll("space-loot", { times: 3 }).rolls.length, 3);
});

test("a long call can be cancelled", () => {
  let asked = 0;
  refuses("cancelled", () => world.find("radius_km < 0", { budget: 1e9 }, { cancelled: () => ++asked > 50 }));
  assert.equal(world.level("cave", { width: 20, height: 12 }).rows.length, 12);
});
