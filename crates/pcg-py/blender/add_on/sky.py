"""A sky as the scene's world, and its suns as lamps."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from numpy.typing import NDArray

from pcg.records import SkyBody

from .building import Rgba, Tree, linear, z_up

# That of the brightest sun's lamp, however far away it is. It suits Blender's default exposure.
SUN_STRENGTH = 4.0
# Marks the lamps of a sky, which the next sky replaces.
SUN_MARK = "pcg_sun"
# What is left of the picture in full daylight: enough for a sun's disc, and not for a star.
BY_DAY = 0.002


def add_sky(
    scene: bpy.types.Scene,
    name: str,
    pixels: NDArray[np.float32],
    suns: Sequence[tuple[SkyBody, str]],
    look: Mapping[str, Any] | None,
) -> None:
    """`suns` have their colours, brightest first. With a planet's `look`, they light its air."""
    world = bpy.data.worlds.new(name)
    # Its light is faint or even, so Cycles need not map where it is brightest.
    world.cycles.sampling_method = "NONE"
    tree = Tree(world.node_tree)
    light = starlight(tree, packed_image(name, pixels))
    if look and suns and (share := daylight(suns[0][0], look["pressure_bar"])):
        left = max(BY_DAY, (1 - share) ** 4)
        air = air_glow(tree, linear(look["colors.sky"][0]), share)
        light = tree.vector_math("MULTIPLY_ADD", light, [left] * 3, air)
    background = tree.node("ShaderNodeBackground", {"Color": light})[0]
    tree.node("ShaderNodeOutputWorld", {"Surface": background})

    # Blender drops a world that nothing uses, and the artist's own must not be lost.
    if scene.world and SUN_MARK not in scene.world:
        scene.world.use_fake_user = True
    scene.world, world[SUN_MARK] = world, True
    for lamp in [it for it in scene.objects if SUN_MARK in it]:
        bpy.data.objects.remove(lamp)
    for sun, color in suns:
        strength = SUN_STRENGTH * 10 ** (0.4 * (suns[0][0]["magnitude"] - sun["magnitude"]))
        scene.collection.objects.link(sun_lamp(sun, linear(color), strength))


def packed_image(name: str, pixels: NDArray[np.float32]) -> bpy.types.Image:
    height, width, _ = pixels.shape
    image = bpy.data.images.new(name, width, height, float_buffer=True)
    # Blender's rows run upward, and have opacity.
    rgba = np.pad(pixels[::-1], [(0, 0), (0, 0), (0, 1)], constant_values=1)
    image.pixels.foreach_set(rgba.ravel())
    image.pack()
    return image


def starlight(tree: Tree, image: bpy.types.Image) -> Any:
    # The middle of pcg's picture is north, and that of Blender's is +X.
    direction = tree.node("ShaderNodeTexCoord")["Generated"]
    turned = tree.node("ShaderNodeMapping", {0: direction, "Rotation": (0, 0, -math.pi / 2)})[0]
    picture = tree.node("ShaderNodeTexEnvironment", {0: turned}, image=image)[0]
    # The lamps give the suns' light, so only the camera sees their discs at full brightness.
    is_seen = tree.node("ShaderNodeLightPath")["Is Camera Ray"]
    return tree.vector_math("MINIMUM", picture, tree.math("MULTIPLY_ADD", is_seen, 1e5, 1))


def daylight(sun: SkyBody, pressure_bar: float) -> float:
    """From 0, with no air, to 1 for a high sun in air as thick as Earth's."""
    height = min(1, max(0, 0.25 + sun["altitude_deg"] / 20))
    return height * math.sqrt(min(1, pressure_bar))


def air_glow(tree: Tree, color: Rgba, share: float) -> Any:
    """Deep overhead, and pale at the horizon."""

    def paled(white: float, level: float) -> Rgba:
        return (*(share * level * (part + (1 - part) * white) for part in color[:3]), 1.0)

    up = tree.node("ShaderNodeSeparateXYZ", {0: tree.node("ShaderNodeTexCoord")["Generated"]})["Z"]
    stops = [(0, paled(0.6, 0.9)), (0.08, paled(0.3, 0.85)), (0.3, paled(0.05, 0.7))]
    return tree.ramp(up, [*stops, (1, paled(0, 0.45))])


def toward(body: SkyBody) -> Vector:
    if "altitude_deg" not in body:
        return Vector(z_up(np.array(body["direction"])))
    altitude, azimuth = math.radians(body["altitude_deg"]), math.radians(body["azimuth_deg"])
    level = math.cos(altitude)
    return Vector((level * math.sin(azimuth), level * math.cos(azimuth), math.sin(altitude)))


def sun_lamp(sun: SkyBody, color: Rgba, strength: float) -> bpy.types.Object:
    light = bpy.data.lights.new(sun["name"], "SUN")
    light.energy, light.color = strength, color[:3]
    light.angle = math.radians(sun["diameter_deg"])
    lamp = bpy.data.objects.new(sun["name"], light)
    lamp.rotation_euler = toward(sun).to_track_quat("Z", "Y").to_euler()
    lamp[SUN_MARK] = True
    return lamp
