"""Rocks and plants: a point for each, on which a modifier stands a model."""

from collections.abc import Mapping
from typing import Any

import bpy
import numpy as np

import pcg

from .building import Tree, add_attribute, add_child, z_up
from .stand_ins import PLANT_LAYERS, stand_in

NODE_GROUP = "pcg Scatter"


def add_scatter(
    ground: bpy.types.Object,
    scattered: pcg.Scattered,
    grid: pcg.Grid,
    height_m: float,
    look: Mapping[str, Any],
) -> None:
    """Adds an object for each item of each layer."""
    objects = scattered.objects
    leaves = np.array([list(bytes.fromhex(it[1:])) for it in look["colors.forest"]], np.uint8)
    for layer, item in np.unique(objects[["layer", "item"]]).tolist():
        spots = objects[(objects["layer"] == layer) & (objects["item"] == item)]
        mesh = bpy.data.meshes.new(item)
        mesh.vertices.add(len(spots))
        mesh.vertices.foreach_set("co", z_up(spots["local_m"] - [0, height_m, 0]).ravel())
        add_attribute(mesh, "size_m", spots["size_m"])
        # A heading is clockwise from north.
        add_attribute(mesh, "turn", -np.radians(spots["heading_deg"]))
        if layer in PLANT_LAYERS:
            add_attribute(mesh, "tint", leaves[spots["id"] % np.uint64(len(leaves))])
        else:
            cells = spots["local_m"][:, [2, 0]] / grid.cell_m + (grid.samples - 1) / 2
            row, column = np.rint(cells).clip(0, grid.samples - 1).astype(int).T
            add_attribute(mesh, "tint", grid.layers["color"][row, column])

        modifier = add_child(ground, item, mesh).modifiers.new("Scatter", "NODES")
        modifier.node_group = group = bpy.data.node_groups.get(NODE_GROUP) or node_group()
        modifier[group.interface.items_tree["Model"].identifier] = stand_in(layer, item)


def node_group() -> bpy.types.NodeTree:
    """Stands a `Model` of size 1 on each point."""
    group = bpy.data.node_groups.new(NODE_GROUP, "GeometryNodeTree")
    group.is_modifier = True
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    group.interface.new_socket("Model", socket_type="NodeSocketObject")
    tree = Tree(group)

    def number(name: str) -> Any:
        return tree.node("GeometryNodeInputNamedAttribute", {"Name": name}, data_type="FLOAT")[0]

    given = tree.node("NodeGroupInput")
    model = tree.node("GeometryNodeObjectInfo", {"Object": given["Model"], "As Instance": True})
    instances = tree.node(
        "GeometryNodeInstanceOnPoints",
        {
            "Points": given["Geometry"],
            "Instance": model["Geometry"],
            "Rotation": tree.node("ShaderNodeCombineXYZ", {"Z": number("turn")})[0],
            "Scale": number("size_m"),
        },
    )
    tree.node("NodeGroupOutput", {"Geometry": instances[0]})
    return group
