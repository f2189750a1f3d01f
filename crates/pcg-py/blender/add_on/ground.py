"""A square of ground and its water, in metres, with X east and Y north."""

from collections.abc import Mapping
from typing import Any

import bpy
import numpy as np

import pcg

from .building import (
    Inputs,
    Tree,
    add_attribute,
    add_child,
    has_only_city_lights,
    new_material,
    z_up,
)
from .scatter import add_scatter

# Lava outshines the sun, and a city shows only by night.
LAVA_LIGHT, CITY_LIGHT = 2.0, 0.03


def add_ground(
    collection: bpy.types.Collection,
    name: str,
    grid: pcg.Grid,
    scattered: pcg.Scattered | None,
    look: Mapping[str, Any],
) -> bpy.types.Object:
    """The origin is on the ground, or the sea bed, at the middle."""
    meshes, middle = grid.meshes(), grid.samples // 2
    height_m = float(grid.layers["height_m"][middle, middle])
    glow = CITY_LIGHT if has_only_city_lights(look) else LAVA_LIGHT
    ground = bpy.data.objects.new(name, build_mesh(name, meshes.ground, grid, height_m))
    ground.data.materials.append(ground_material(glow))
    ground["height_above_sea_m"] = height_m
    collection.objects.link(ground)
    if len(meshes.water.triangles):
        water = add_child(ground, "Water", build_mesh("Water", meshes.water, grid, height_m))
        water.data.materials.append(water_material(glow))
    if scattered:
        add_scatter(ground, scattered, grid, height_m, look)
    return ground


def build_mesh(name: str, source: pcg.Mesh, grid: pcg.Grid, height_m: float) -> bpy.types.Mesh:
    mesh, corners = bpy.data.meshes.new(name), source.triangles.ravel().astype(np.int32)
    mesh.vertices.add(len(source.positions))
    mesh.vertices.foreach_set("co", z_up(source.positions - [0, height_m, 0]).ravel())
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(len(source.triangles))
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, dtype=np.int32))
    mesh.update(calc_edges=True)
    mesh.shade_smooth()
    # Blender's V runs upward.
    uvs = (source.uvs[corners] * [1, -1] + [0, 1]).astype(np.float32)
    mesh.uv_layers.new().uv.foreach_set("vector", uvs.ravel())

    column, row = np.rint(source.uvs * (grid.samples - 1)).astype(int).T
    layers = grid.layers
    # Cycles keeps the name `color` for volumes.
    add_attribute(mesh, "albedo", source.colors)
    add_attribute(mesh, "emission", layers["emission"][row, column])
    add_attribute(mesh, "roughness", layers["roughness"][row, column] / 255)
    for key in ("height_m", "water_depth_m", "biome", "material", "temperature_k", "rain_mm"):
        add_attribute(mesh, key, layers[key][row, column])
    mesh.color_attributes.active_color_name = mesh.color_attributes.default_color_name = "albedo"
    return mesh


def attribute(tree: Tree, name: str) -> Any:
    return tree.node("ShaderNodeAttribute", attribute_name=name)["Color"]


def noise(tree: Tree, width_m: float, octaves: float) -> Any:
    place = tree.node("ShaderNodeTexCoord")["Object"]
    shape: Inputs = {"Vector": place, "Scale": 1 / width_m, "Detail": octaves, "Roughness": 0.7}
    return tree.node("ShaderNodeTexNoise", shape)[0]


def bumps(tree: Tree, heights: Any, height_m: float) -> Any:
    return tree.node("ShaderNodeBump", {"Height": heights, "Distance": height_m})[0]


def finish(tree: Tree, inputs: Inputs, glow: float) -> None:
    light: Inputs = {"Emission Color": attribute(tree, "emission"), "Emission Strength": glow}
    surface = tree.node("ShaderNodeBsdfPrincipled", {**inputs, **light})
    tree.node("ShaderNodeOutputMaterial", {"Surface": surface[0]})


def ground_material(glow: float) -> bpy.types.Material:
    """The vertices' colours, with a grain that stands in for what is finer than a cell."""
    material, tree = new_material("Ground")
    grain = noise(tree, width_m=6, octaves=6)
    shade = tree.math("MULTIPLY_ADD", grain, 1.2, 0.4)
    inputs: Inputs = {
        "Base Color": tree.vector_math("MULTIPLY", attribute(tree, "albedo"), shade),
        "Roughness": attribute(tree, "roughness"),
        "Specular IOR Level": 0.1,
        "Normal": bumps(tree, grain, height_m=0.5),
    }
    finish(tree, inputs, glow)
    return material


def water_material(glow: float) -> bpy.types.Material:
    material, tree = new_material("Water")
    inputs: Inputs = {
        "Base Color": attribute(tree, "albedo"),
        "Roughness": 0.08,
        "IOR": 1.33,
        "Normal": bumps(tree, noise(tree, width_m=3, octaves=2), height_m=0.08),
    }
    finish(tree, inputs, glow)
    return material
