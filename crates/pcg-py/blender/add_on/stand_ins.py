"""Plain models of size 1, which show where rocks and plants are until an artist brings real ones."""

import math
from collections.abc import Sequence

import bmesh
import bpy
from mathutils import Matrix, Vector, noise

from .building import linear, new_material

PLANT_LAYERS = ("trees", "shrubs")
BARK = "#4a3b2e"


def stand_in(layer: str, item: str) -> bpy.types.Object:
    """It is in no collection, so only its instances show. Items of one shape share one."""
    shape = {"trees": conifer if item == "conifer" else tree, "shrubs": shrub}.get(layer, rock)
    name = f"pcg {shape.__name__}"
    if name in bpy.data.objects:
        return bpy.data.objects[name]
    parts, mesh = bmesh.new(), bpy.data.meshes.new(name)
    shape(parts)
    parts.to_mesh(mesh)
    parts.free()
    mesh.materials.append(bpy.data.materials.get("pcg Tinted") or tinted_material())
    mesh.materials.append(bpy.data.materials.get("pcg Bark") or bark_material())
    return bpy.data.objects.new(name, mesh)


def lump(parts: bmesh.types.BMesh, centre: Sequence[float], radii: Sequence[float]) -> None:
    for vertex in bmesh.ops.create_icosphere(parts, subdivisions=2, radius=1)["verts"]:
        swell = 1 + 0.5 * noise.noise(1.6 * vertex.co + 9 * Vector(centre))
        vertex.co = vertex.co * swell * Vector(radii) + Vector(centre)


def cone(parts: bmesh.types.BMesh, foot: float, top: float, radius: float) -> None:
    lift = Matrix.Translation((0, 0, (foot + top) / 2)) @ Matrix.Rotation(9 * foot, 4, "Z")
    bmesh.ops.create_cone(
        parts, cap_ends=True, segments=7, radius1=radius, depth=top - foot, matrix=lift
    )


def trunk(parts: bmesh.types.BMesh) -> None:
    """It comes first, since every face so far is given the bark."""
    cone(parts, -0.05, 0.9, 0.025)
    for face in parts.faces:
        face.material_index = 1


def conifer(parts: bmesh.types.BMesh) -> None:
    trunk(parts)
    for tier in range(6):
        foot = 0.14 + 0.125 * tier
        cone(parts, foot, min(1, foot + 0.3), 0.2 - 0.027 * tier)


def tree(parts: bmesh.types.BMesh) -> None:
    trunk(parts)
    lump(parts, (0, 0, 0.8), (0.17, 0.17, 0.18))
    for bough in range(7):
        turn, reach = 2.4 * bough, 0.19 - 0.012 * bough
        centre = (reach * math.cos(turn), reach * math.sin(turn), 0.45 + 0.04 * bough)
        lump(parts, centre, (0.15, 0.15, 0.12))


def shrub(parts: bmesh.types.BMesh) -> None:
    lump(parts, (0, 0, 0.3), (0.45, 0.45, 0.55))
    lump(parts, (0.35, 0.1, 0.15), (0.35, 0.35, 0.35))


def rock(parts: bmesh.types.BMesh) -> None:
    lump(parts, (0, 0, 0.12), (0.55, 0.42, 0.36))


def tinted_material() -> bpy.types.Material:
    """Each instance has its point's `tint`, lightened, since pcg's colours include shade."""
    material, nodes = new_material("pcg Tinted")
    tint = nodes.node("ShaderNodeAttribute", attribute_type="INSTANCER", attribute_name="tint")
    shade = nodes.math("MULTIPLY_ADD", nodes.node("ShaderNodeObjectInfo")["Random"], 1.1, 0.9)
    color = nodes.vector_math("MULTIPLY", tint["Color"], shade)
    matt = nodes.node("ShaderNodeBsdfDiffuse", {"Color": color})[0]
    nodes.node("ShaderNodeOutputMaterial", {"Surface": matt})
    return material


def bark_material() -> bpy.types.Material:
    material, nodes = new_material("pcg Bark")
    matt = nodes.node("ShaderNodeBsdfDiffuse", {"Color": linear(BARK)})[0]
    nodes.node("ShaderNodeOutputMaterial", {"Surface": matt})
    return material
