"""What planets, ground and skies are all built with: nodes, colours and axes."""

from collections.abc import Mapping, Sequence
from typing import Any

import bpy
import numpy as np
from mathutils import Color
from numpy.typing import NDArray

Rgba = tuple[float, ...]
Inputs = Mapping[str | int, Any]
NODE_SPACING = 280


class Tree:
    """Writes a tree of nodes as nested calls."""

    def __init__(self, tree: bpy.types.NodeTree) -> None:
        self.tree = tree
        tree.nodes.clear()

    def node(self, kind: str, inputs: Inputs | None = None, **options: Any) -> Any:
        """Each input is a value, or a socket to link from. It gives the new node's outputs."""
        node = self.tree.nodes.new(kind)
        for name, value in options.items():
            setattr(node, name, value)
        for key, value in (inputs or {}).items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[key])
                node.location.x = max(node.location.x, value.node.location.x + NODE_SPACING)
            else:
                node.inputs[key].default_value = value
        above = sum(other.location.x == node.location.x for other in self.tree.nodes) - 1
        node.location.y = -above * NODE_SPACING
        return node.outputs

    def math(self, operation: str, *operands: Any) -> Any:
        return self.node("ShaderNodeMath", dict(enumerate(operands)), operation=operation)[0]

    def vector_math(self, operation: str, *operands: Any) -> Any:
        return self.node("ShaderNodeVectorMath", dict(enumerate(operands)), operation=operation)[0]

    def ramp(self, along: Any, stops: Sequence[tuple[float, Rgba]]) -> Any:
        color = self.node("ShaderNodeValToRGB", {0: along})[0]
        elements = color.node.color_ramp.elements
        elements.remove(elements[1])
        for at, (position, value) in enumerate(stops):
            element = elements.new(position) if at else elements[0]
            element.position, element.color = position, value
        return color


def new_material(name: str) -> tuple[bpy.types.Material, Tree]:
    material = bpy.data.materials.new(name)
    return material, Tree(material.node_tree)


def linear(hex_color: str) -> Rgba:
    """From `#rrggbb` in sRGB."""
    color = Color([byte / 255 for byte in bytes.fromhex(hex_color[1:])])
    return (*color.from_srgb_to_scene_linear(), 1.0)


def gray(level: float) -> Rgba:
    return (level, level, level, 1.0)


def has_only_city_lights(look: Mapping[str, Any]) -> bool:
    """Whether a planet's emission is that of cities alone, with no lava."""
    return bool(look["population"] and not look["glow"] and not look["sea_glow"])


def z_up(vectors: NDArray[Any]) -> NDArray[np.float32]:
    """From pcg's axes, where Y is up and -Z is north, to Blender's, where Z is up and Y is north."""
    return np.array(vectors[..., [0, 2, 1]] * [1, -1, 1], np.float32)


def add_attribute(mesh: bpy.types.Mesh, name: str, values: NDArray[Any]) -> None:
    """Gives each vertex a number, or for rows of three bytes a colour in sRGB."""
    if values.ndim == 1:
        attribute = mesh.attributes.new(name, "FLOAT", "POINT")
        attribute.data.foreach_set("value", values.astype(np.float32))
    else:
        rgba = np.pad(values / 255, [(0, 0), (0, 1)], constant_values=1).astype(np.float32)
        attribute = mesh.attributes.new(name, "BYTE_COLOR", "POINT")
        attribute.data.foreach_set("color_srgb", rgba.ravel())


def add_child(parent: bpy.types.Object, name: str, mesh: bpy.types.Mesh) -> bpy.types.Object:
    child = bpy.data.objects.new(name, mesh)
    child.parent = parent
    parent.users_collection[0].objects.link(child)
    return child
