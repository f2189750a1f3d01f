"""Which world, and where in it. They are saved with the scene."""

from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, StringProperty

import pcg

PRESETS = [("realistic", "Realistic", ""), ("classic", "Classic", "")]


def path_property(name: str, description: str) -> Any:
    options = {"PATH_SUPPORTS_BLEND_RELATIVE"}
    return StringProperty(name=name, description=description, subtype="FILE_PATH", options=options)


class Settings(bpy.types.PropertyGroup):
    # Blender reads properties from annotations, which a type checker would take for types.
    __annotations__ = {
        "world_file": path_property("Saved World", "A world.toml, in place of a seed"),
        "seed": StringProperty(name="Seed", description="A number, or any text", default="42"),
        "preset": EnumProperty(name="Preset", items=PRESETS),
        "galaxy": StringProperty(
            name="Galaxy",
            description="Such as spiral or cluster. Only milky-way has the stars to fill a sky",
            default="milky-way",
        ),
        "edition": IntProperty(
            name="Edition", description="Of the built-in tables, or 0 for the newest", min=0
        ),
        "shipped_pack": StringProperty(
            name="Shipped Pack", description="Such as solar-system or frontier"
        ),
        "pack": path_property("Pack", "A file or folder of your own tables"),
        "query": StringProperty(
            name="Query",
            description="What Find Next looks for",
            default="biosphere > 0.5 && !tidally_locked && ocean_fraction < 0.8",
        ),
        "address": StringProperty(
            name="Address", description="A planet, moon or star, such as 42.3, or its name"
        ),
        "blueprint": StringProperty(
            name="Look",
            description="With no address, the seed's planet of this look, such as desert or lava",
            default="terran",
        ),
        "lat": FloatProperty(name="Latitude", min=-90, max=90, precision=4),
        "lon": FloatProperty(name="Longitude", min=-180, max=180, precision=4),
        "day": FloatProperty(
            name="Day", description="Moves the clouds and the sky", step=1, precision=3
        ),
    }

    def open_world(self) -> pcg.World:
        """Files are read afresh each time, so a change to a pack shows at once."""
        packs: list[str | pcg.ShippedPack] = []
        if self.shipped_pack:
            packs.append(pcg.ShippedPack(self.shipped_pack))
        if self.pack:
            packs.append(bpy.path.abspath(self.pack))
        if self.world_file:
            return pcg.World.open(bpy.path.abspath(self.world_file), packs=packs)
        galaxy, edition = self.galaxy or None, self.edition or None
        return pcg.World(self.seed, preset=self.preset, galaxy=galaxy, edition=edition, packs=packs)

    def subject(self) -> dict[str, Any]:
        """The arguments of `World.surface` and `World.terrain`."""
        return {"address": self.address} if self.address else {"blueprint": self.blueprint}

    def title(self, world: pcg.World) -> str:
        if not self.address:
            return str(self.blueprint).capitalize()
        record = world.show(self.address)
        return str(record.get("star", record)["name"])
