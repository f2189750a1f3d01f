"""Each array holds what the records and files of the command do."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pcg


def assert_rows(rows, records, *but):
    assert len(rows) == len(records) > 0
    for name in set(rows.dtype.names) - set(but):
        assert rows[name].tolist() == [record[name] for record in records], name


def test_stars_have_the_records_numbers_to_the_bit(world, command):
    records = command("stars", "--seed=42", "--limit=300")
    stars = world.stars(3e2)
    assert_rows(stars, records, "color")
    assert ["#" + bytes(it).hex() for it in stars["color"]] == [it["color"] for it in records]
    assert stars.flags.writeable and stars.flags.aligned
    assert_array_equal(world.stars(5, first=100), stars[99:104])


def test_stars_end_with_the_galaxy_and_heed_edits():
    world = pcg.World(1, stars=5, packs=[pcg.ShippedPack("solar-system")])
    sol = world.star("sol")["id"]
    world.remove(2)
    assert world.stars()["id"].tolist() == [1, 3, 4, 5, sol]
    assert world.stars(2)["id"].tolist() == [1, 3]
    assert world.stars(first=sol)["id"].tolist() == [sol]
    assert len(world.stars(0)) == len(world.stars(first=sol + 1)) == 0
    assert world.table(["id"])["id"].tolist() == [1, 3, 4, 5, sol]


@pytest.mark.parametrize("place", [7, "7", [1, 2, 3], np.array([1.5, 2, 3])])
def test_near_stars_are_the_neighbours(world, place):
    for reach in [{"count": 9}, {"radius_ly": 700}]:
        assert_rows(world.stars_near(place, **reach), world.near(place, **reach), "color")


def test_positions_are_those_of_show(world):
    rows = world.positions(6, 12.5)
    assert any(address.startswith("6C.") for address in rows["address"])
    assert_rows(rows, [world.show(address, at_days=12.5) for address in rows["address"]])


def test_a_table_has_a_row_for_each_body_or_each_system(world):
    fields = ["address", "radius_km", "gaseous", "turns_per_orbit", "star.id"]
    table = world.table(fields, where="is_planet", systems=40)
    found = [it for it in world.find("is_planet && star.id <= 40", limit=len(table["address"]))]
    for name in fields[:3]:
        assert table[name].tolist() == [body[name] for body in found]
    assert np.isnan(table["turns_per_orbit"]).tolist() == [
        not it["turns_per_orbit"] for it in found
    ]
    assert table["gaseous"].dtype == bool and table["star.id"].max() == 40

    systems = [world.system(id)["star"] for id in range(11, 51)]
    table = world.table(["class", "planet_count"], where="star.class != 'M'", systems=40, first=11)
    rows = [(it["class"], it["planet_count"]) for it in systems if it["class"] != "M"]
    assert list(zip(*table.values(), strict=True)) == rows
    assert world.table(["name"], where="false", systems=5)["name"].shape == (0,)


def test_a_sky(world, command, tmp_path):
    sky, line = world.sky(7, magnitude=12), ["sky", 7, "--seed=42", "--magnitude=12"]
    records = command(*line)
    assert_rows(sky.stars(), records, "color")
    assert (sky.stars()["color"].max(axis=1) == 1).all()
    assert sky.star_records(2, skip=1) == records[1:3]
    assert sky.describe()["stars"] == len(records)
    assert sky.nebulae() == command(*line[:3], "--list=nebulae")
    command(*line, "--out=sky.hdr", "--size=64", records=False)
    assert sky.picture(64, format="hdr") == (tmp_path / "sky.hdr").read_bytes()


@pytest.mark.parametrize(("cube", "shape"), [(False, (32, 64, 3)), (True, (6, 16, 16, 3))])
def test_a_skys_pixels_are_joined_from_strips(world, monkeypatch, cube, shape):
    sky = world.sky(7, magnitude=8)
    monkeypatch.setattr(pcg._native, "MAX_SKY_PIXELS", 700)
    pixels = sky.pixels(64, cube=cube)
    assert pixels.shape == shape and pixels.any()
    assert pixels.tobytes() == sky.call({"op": "pixels", "size": 64, "cube": cube})


def test_a_surface(world, command, tmp_path):
    of = {"blueprint": "ocean", "seed": 7, "overrides": {"ring_opacity": 0.8}}
    surface = world.surface(**of)
    maps = surface.maps(64)
    for name in ["albedo", "normal", "roughness", "emission", "clouds"]:
        raw = world.call({"op": "pixels", "of": of, "width": 64, "maps": [name]})
        assert maps[name].shape[:2] == (32, 64) and maps[name].tobytes() == raw
    assert (maps["height"] < 0).mean() == pytest.approx(surface.values["ocean_fraction"], abs=0.15)
    assert surface.maps(16, face="py")["albedo"].shape == (16, 16, 3)
    assert surface.ring_radii[0] > 1 and surface.rings(50)[:, 3].max() > 100
    preview = surface.preview(48)
    assert preview[24, 24].sum() > preview[0, 0].sum()
    line = ["--blueprint=ocean", "--seed=7", "--set=ring_opacity=0.8", "--size=64", "--out=."]
    command("texture", *line, records=False)
    assert surface.glb(64) == (tmp_path / "planet.glb").read_bytes()


@pytest.fixture(scope="module")
def terrain(world):
    return world.terrain(blueprint="terran", seed=5)


def test_a_patch_is_that_of_the_command(terrain, command, tmp_path):
    subject = ["--blueprint=terran", "--seed=5"]
    [site] = terrain.sites(1)
    assert [site] == command("ground", *subject, "--sites=1")
    where = [f"--lat={site['lat']}", f"--lon={site['lon']}", "--cell=4", "--size=33"]
    command("terrain", *subject, *where, "--out=.")
    grid = terrain.patch(site["lat"], site["lon"], cell_m=4, samples=33)
    assert grid.glb() == (tmp_path / "terrain.glb").read_bytes()

    objects = grid.scatter().objects
    records = [json.loads(row) for row in (tmp_path / "scatter.jsonl").read_text().splitlines()]
    singles = ["height_m", "size_m", "heading_deg"]
    assert_rows(objects, [it | {"id": int(it["id"])} for it in records], *singles)
    for name in singles:
        assert_allclose(objects[name], [it[name] for it in records], rtol=1e-6)

    layers, names, ground = grid.layers, terrain.describe(), grid.meshes().ground
    assert_allclose(ground.positions[:, 1].reshape(33, 33), layers["height_m"], atol=0.01)
    assert_array_equal(ground.colors.reshape(33, 33, 3), layers["color"])
    assert ground.triangles.shape == (2 * 32 * 32, 3) and ground.uvs[-1].tolist() == [1, 1]
    for key in ["biome", "material", "water"]:
        assert names[f"{key}s"][layers[key][16, 16]] == site[key]
    for key in ["temperature_k", "rain_mm"]:
        assert layers[key][16, 16] == pytest.approx(site[key], rel=0.01)
    assert layers["normal"][16, 16] @ grid.axes[1] > 0.95
    assert "shrubs" in terrain.patch(0, 0, cell_m=4000, samples=2).scatter().too_dense


def test_heights_broadcast(terrain):
    lat, lon = np.array([[10], [10.001]]), [20, 20.001, 20.002]
    expected = [[terrain.point(y, x)["height_m"] for x in lon] for y in lat[:, 0]]
    assert_array_equal(terrain.heights(lat, lon), np.float32(expected))
    assert terrain.heights(np.zeros(600), 0, spacing_m=1e5).shape == (600,)
    assert terrain.heights(10, 20).shape == () and terrain.heights([], []).shape == (0,)


def test_a_cameras_tiles_become_meshes(terrain):
    nearest = terrain.visible_tiles(10, 20, 20_000, max_zoom=5)[0]
    assert nearest["tile"] == terrain.tile_at(10, 20, 5)
    meshes = terrain.mesh(nearest["tile"], 9)
    radii = np.linalg.norm(meshes.ground.positions + meshes.origin_m, axis=1)
    heights = terrain.tile(nearest["tile"], 9).layers["height_m"].ravel()
    assert_allclose(radii - terrain.describe()["radius_m"], heights, atol=0.1)
    assert len(terrain.mesh(samples=9, skirts=True, **nearest).ground.positions) == 81 + 32
