"""Installs the add-on's zip as a user does, and checks scenes and their renders."""

import math
import os
import re
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

# Blender reads this as it loads, and would otherwise install into the user's own folders.
HOME = tempfile.TemporaryDirectory()
os.environ["BLENDER_USER_RESOURCES"] = HOME.name

import bpy
from mathutils import Vector

ADD_ON = "bl_ext.user_default.pcg"


@pytest.fixture(scope="module", autouse=True)
def installed():
    assert find_spec("pcg") is None
    bpy.ops.extensions.package_install_files(
        filepath=os.environ["PCG_ADD_ON"], repo="user_default", enable_on_install=True
    )
    assert sys.modules["pcg"].__file__.startswith(HOME.name)


@pytest.fixture
def scene():
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.scene.pcg.galaxy = "spiral"
    return bpy.context.scene


@pytest.fixture
def render(scene, tmp_path):
    def render(place, toward, *, width=None, angle_deg=40, size=32):
        """Linear RGB in rows from the top. With a `width`, the view is orthographic."""
        scene = bpy.context.scene
        scene.camera = camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
        scene.collection.objects.link(camera)
        camera.location, camera.data.clip_end = place, 1e5
        camera.rotation_euler = Vector(toward).to_track_quat("-Z", "Y").to_euler()
        camera.data.angle = math.radians(angle_deg)
        if width:
            camera.data.type, camera.data.ortho_scale = "ORTHO", width
        scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 8, False
        scene.cycles.filter_width = 0.5
        scene.render.resolution_x = scene.render.resolution_y = size
        scene.render.image_settings.file_format = "OPEN_EXR"
        scene.render.filepath = str(tmp_path / "render.exr")
        bpy.ops.render.render(write_still=True)
        pixels = np.array(bpy.data.images.load(scene.render.filepath).pixels)
        return pixels.reshape(size, size, 4)[::-1, :, :3]

    return render


def white_world(scene):
    scene.world = bpy.data.worlds.new("White")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (1, 1, 1, 1)


def parts(parent):
    return {child.name.split(".")[0]: child for child in parent.children}


def likeness(render, srgb):
    return np.corrcoef(render.ravel() ** (1 / 2.2), srgb.ravel())[0, 1]


def test_a_planet_wears_its_maps_after_the_file_is_reopened(scene, render, tmp_path):
    scene.cursor.location, scene.pcg.seed = (5, 0, 0), "5"
    face = scene.pcg.open_world().surface(blueprint="terran").maps(64, face="pz")["albedo"]
    white_world(scene)
    bpy.ops.pcg.add_planet(radius=2, map_width=256)
    planet = bpy.context.object
    assert parts(planet).keys() == {"Ground", "Clouds", "Air"}
    parts(planet)["Clouds"].hide_render = parts(planet)["Air"].hide_render = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "planet.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "planet.blend"))
    assert bpy.context.scene.pcg.seed == "5"

    # Longitude 0 faces the front view. Each pixel is matched with the face's in its direction.
    picture = render((5, -9, 0), (0, 1, 0), width=2)
    across, down = np.meshgrid(*[(np.arange(32) - 15.5) / 32] * 2)
    row, column = ((np.array([down, across]) / np.sqrt(1 - across**2 - down**2) + 1) * 32).astype(
        int
    )
    assert likeness(picture, face[row, column]) > 0.9 > likeness(picture[::-1], face[row, column])


def test_air_glows_past_the_edge_on_the_sunny_side_only(scene, render):
    bpy.ops.pcg.add_planet(map_width=64)
    bpy.ops.object.light_add(type="SUN")
    red, _, blue = render((0, -9, 1.008), (0, 1, 0), width=0.004, size=4).mean(axis=(0, 1))
    assert blue > 2 * red > 0.001
    assert render((0, -9, -1.012), (0, 1, 0), width=0.004, size=4).max() < 1e-4


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [("blueprint", "barren", {"Ground"}), ("address", "42", {"Photosphere"})],
)
def test_a_globe_has_only_its_own_parts(scene, key, value, expected):
    setattr(scene.pcg, key, value)
    bpy.ops.pcg.add_planet(map_width=32)
    assert parts(bpy.context.object).keys() == expected


def test_ground_has_north_along_y_and_its_water(scene, render):
    scene.pcg.seed, scene.pcg.lat, scene.pcg.lon = "5", 26, -91.5
    white_world(scene)
    bpy.ops.pcg.add_ground(at_site=False, width=64_000, samples=65, scatter=False)
    assert parts(bpy.context.object).keys() == {"Water"}
    terrain = scene.pcg.open_world().terrain(blueprint="terran")
    colors = terrain.patch(scene.pcg.lat, scene.pcg.lon, cell_m=1000, samples=65).layers["color"]
    picture, expected = render((0, 0, 2e4), (0, 0, -1), width=64_000), colors[1::2, 1::2]
    assert likeness(picture, expected) > 0.9 > likeness(picture[::-1], expected)


def test_each_rock_and_plant_stands_on_the_ground(scene):
    scene.pcg.seed = "5"
    bpy.ops.pcg.add_ground(width=128, samples=33)
    ground, terrain = bpy.context.object, scene.pcg.open_world().terrain(blueprint="terran")
    [site] = terrain.sites(1)
    assert (scene.pcg.lat, scene.pcg.lon) == pytest.approx((site["lat"], site["lon"]), abs=1e-5)
    objects = terrain.patch(site["lat"], site["lon"], cell_m=4, samples=33).scatter().objects
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    matrices = [it.matrix_world.copy() for it in instances if it.is_instance]
    assert len(matrices) == len(objects) > 50
    sizes = sorted(it.to_scale().z for it in matrices)
    assert sizes == pytest.approx(sorted(objects["size_m"]), rel=1e-4)
    for matrix in matrices:
        assert (
            ground.closest_point_on_mesh(matrix.translation)[1] - matrix.translation
        ).length < 0.02


@pytest.mark.parametrize("on_ground", [False, True])
def test_the_sun_is_drawn_where_its_lamp_shines_from(scene, render, on_ground):
    settings = scene.pcg
    settings.shipped_pack, settings.address = "solar-system", "sol.3"
    settings.lat = 40
    bpy.ops.pcg.wait_for_sun()
    assert 0.1 < settings.day < 0.2
    white_world(scene)
    for _ in range(2):
        bpy.ops.pcg.add_sky(on_ground=on_ground, size=512, magnitude=0)
    assert bpy.data.worlds["White"].use_fake_user
    [lamp] = scene.objects
    toward = lamp.rotation_euler.to_matrix() @ Vector((0, 0, 1))
    picture = render((0, 0, 0), toward, angle_deg=30, size=15).sum(axis=2)
    assert np.unravel_index(picture.argmax(), picture.shape) == (7, 7)
    red, _, blue = np.median(render((0, 0, 0), (0, 0, 1), size=8), axis=(0, 1))
    assert (blue > 0.3 > red) == on_ground


def test_a_saved_world_is_searched(scene, tmp_path):
    world = scene.pcg.open_world()
    world.edit("42.2", name="Haven")
    world.save(tmp_path / "world.toml")
    scene.pcg.seed, scene.pcg.world_file = "other", str(tmp_path / "world.toml")
    scene.pcg.query = "name == 'Haven' || address == '7.1'"
    for address in ["7.1", "42.2"]:
        bpy.ops.pcg.find_next()
        assert scene.pcg.address == address
    bpy.ops.pcg.add_planet(map_width=32)
    assert bpy.context.object.name == "Haven"


@pytest.mark.parametrize(
    ("operator", "key", "value", "words"),
    [
        ("add_planet", "blueprint", "teran", "terran"),
        ("add_planet", "world_file", "absent.toml", "absent.toml"),
        ("add_ground", "blueprint", "gas-giant", "giant"),
        ("add_sky", "address", "", "needs an address"),
        ("find_next", "query", "radus_km > 1", "radius_km"),
    ],
)
def test_a_mistake_is_reported_and_adds_nothing(scene, operator, key, value, words):
    setattr(scene.pcg, key, value)
    with pytest.raises(RuntimeError, match=words) as caught:
        getattr(bpy.ops.pcg, operator)()
    assert "Traceback" not in str(caught.value) and not scene.objects


def test_the_panel_shows_every_setting_and_command(scene):
    panel = Mock()
    sys.modules[ADD_ON].Sidebar.draw(panel, bpy.context)
    calls = [(name.split(".")[-1], arguments) for name, arguments, _ in panel.mock_calls]
    shown = {arguments[1] for name, arguments in calls if name == "prop"}
    assert shown == set(type(scene.pcg).__annotations__)
    commands = {arguments[0] for name, arguments in calls if name == "operator"}
    assert commands == {f"pcg.{name}" for name in dir(bpy.ops.pcg)}


def test_the_guide_runs(scene):
    scene.pcg.property_unset("galaxy")
    guide = (Path(__file__).parents[4] / "docs/blender.md").read_text()
    exec(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1], {})  # noqa: S102
    assert {it.type for it in scene.objects} >= {"MESH", "LIGHT"}
