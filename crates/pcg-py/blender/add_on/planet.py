"""A globe: pcg's own glTF model, with a shell of air."""

import math
import tempfile
from pathlib import Path

import bpy

import pcg

from .building import Rgba, add_child, gray, has_only_city_lights, linear, new_material

# In the globe's radii. It is thicker than real air, as in pcg's previews.
AIR_RADIUS = 1.025
# Faint enough that sunlight drowns it.
CITY_LIGHT = 0.25


def add_planet(name: str, surface: pcg.Surface, map_width: int) -> bpy.types.Object:
    """Gives the empty that holds the parts. The globe's radius is 1, and north is up."""
    model = surface.glb(map_width)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{bpy.path.clean_name(name)}.glb")
        path.write_bytes(model)
        bpy.ops.import_scene.gltf(filepath=str(path), import_pack_images=True)
    planet = next(it for it in bpy.context.selected_objects if it.parent is None)
    planet.name, planet.rotation_mode = name, "XYZ"

    look = surface.values
    globe = next((it for it in planet.children if it.name.startswith("Ground")), None)
    if globe and has_only_city_lights(look):
        nodes = globe.active_material.node_tree.nodes
        shader = next(it for it in nodes if it.type == "BSDF_PRINCIPLED")
        shader.inputs["Emission Strength"].default_value = CITY_LIGHT
    if globe and look["haze"]:
        air = add_child(planet, "Air", globe.data.copy())
        air.data.materials[0] = air_material(linear(look["colors.sky"][0]), look["haze"])
        air.scale = [AIR_RADIUS] * 3
        air.visible_shadow = air.visible_diffuse = air.visible_glossy = False
    return planet


def air_material(color: Rgba, haze: float) -> bpy.types.Material:
    """Thin when seen from above, thickest at the globe's edge, and nothing at its own."""
    material, tree = new_material("Air")
    edge = 1 - math.sqrt(1 - AIR_RADIUS**-2)
    depths = [(0, 0.12), (0.4, 0.25), (0.65, 0.7), (edge, 1.9), ((1 + edge) / 2, 0.45), (1, 0)]
    stops = [(slant, gray(1 - math.exp(-haze * depth))) for slant, depth in depths]
    opacity = tree.ramp(tree.node("ShaderNodeLayerWeight")["Facing"], stops)
    is_front = tree.math("SUBTRACT", 1, tree.node("ShaderNodeNewGeometry")["Backfacing"])
    clear = tree.node("ShaderNodeBsdfTransparent")[0]
    lit = tree.node("ShaderNodeBsdfDiffuse", {"Color": color})[0]
    share = tree.math("MULTIPLY", opacity, is_front)
    mixed = tree.node("ShaderNodeMixShader", {0: share, 1: clear, 2: lit})[0]
    tree.node("ShaderNodeOutputMaterial", {"Surface": mixed})
    material.surface_render_method = "BLENDED"
    # Solid shading would otherwise show only this shell.
    material.diffuse_color = (*color[:3], 0.1)
    return material
