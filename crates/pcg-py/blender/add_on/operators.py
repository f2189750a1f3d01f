"""The add-on's commands."""

import warnings
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, FloatProperty, IntProperty

import pcg

from .ground import add_ground
from .planet import add_planet
from .settings import Settings
from .sky import add_sky

# How many systems one press of Find Next looks at, so that Blender never hangs for long.
FIND_BUDGET = 50_000
# The sun's height that Wait for Sun waits for.
MORNING_DEG = 25


class Command(bpy.types.Operator):
    """Opens the scene's world, and shows pcg's errors and warnings as Blender does its own."""

    bl_options = {"REGISTER", "UNDO"}  # noqa: RUF012

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.mode == "OBJECT")

    def run(self, context: bpy.types.Context, world: pcg.World, settings: Settings) -> None:
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            with warnings.catch_warnings(record=True) as notes:
                warnings.simplefilter("always", pcg.PcgWarning)
                self.run(context, context.scene.pcg.open_world(), context.scene.pcg)
        except (pcg.PcgError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for note in notes:
            self.report({"WARNING"}, str(note.message))
        return {"FINISHED"}


def need_address(settings: Settings) -> None:
    if not settings.address:
        raise pcg.BadRequestError("a sky needs an address; give one, or press Find Next")


def place(context: bpy.types.Context, added: bpy.types.Object) -> None:
    """As Blender's own Add commands do: at the cursor, and selected alone."""
    added.location = context.scene.cursor.location
    for selected in context.selected_objects:
        selected.select_set(False)
    added.select_set(True)
    context.view_layer.objects.active = added


class AddPlanet(Command):
    """Add a globe, with its clouds, air and rings"""

    bl_idname, bl_label = "pcg.add_planet", "Planet"
    __annotations__ = {
        "radius": FloatProperty(name="Radius", default=1, min=1e-4, unit="LENGTH"),
        "map_width": IntProperty(name="Map Width", default=2048, min=16, max=4096, step=4),
    }

    def run(self, context: bpy.types.Context, world: pcg.World, settings: Settings) -> None:
        surface = world.surface(**settings.subject(), at_days=settings.day)
        planet = add_planet(settings.title(world), surface, self.map_width)
        planet.scale = [self.radius] * 3
        place(context, planet)


class AddGround(Command):
    """Add a square of ground in metres, with its water, rocks and plants"""

    bl_idname, bl_label = "pcg.add_ground", "Ground"
    __annotations__ = {
        "at_site": BoolProperty(
            name="Nearest Landing Site",
            description="First move the latitude and longitude to flat, dry ground",
            default=True,
        ),
        "width": FloatProperty(name="Width", default=1024, min=1, unit="LENGTH"),
        "samples": IntProperty(name="Samples", default=513, min=2, max=2049),
        "scatter": BoolProperty(name="Rocks and Plants", default=True),
    }

    def run(self, context: bpy.types.Context, world: pcg.World, settings: Settings) -> None:
        terrain, lat, lon = world.terrain(**settings.subject()), settings.lat, settings.lon
        if self.at_site:
            sites = terrain.sites(1, lat=lat, lon=lon)
            if not sites:
                raise pcg.NotFoundError("no landing site was found; turn off Nearest Landing Site")
            lat, lon = sites[0]["lat"], sites[0]["lon"]
        grid = terrain.patch(lat, lon, cell_m=self.width / (self.samples - 1), samples=self.samples)
        scattered = grid.scatter() if self.scatter else None
        if scattered and scattered.too_dense:
            left_out = ", ".join(scattered.too_dense)
            self.report({"WARNING"}, f"Ground this wide leaves out its {left_out}")
        look = world.surface(**settings.subject()).values
        name = f"{settings.title(world)} Ground"
        place(context, add_ground(context.collection, name, grid, scattered, look))
        # A sky that is added next is then this ground's.
        settings.lat, settings.lon = lat, lon


class AddSky(Command):
    """Make the sky at the address the scene's world, with a lamp for each of its suns"""

    bl_idname, bl_label = "pcg.add_sky", "Sky"
    __annotations__ = {
        "on_ground": BoolProperty(
            name="From the Ground", description="At the latitude and longitude, with Y north"
        ),
        "air": BoolProperty(
            name="Daylight", description="From the ground, the glow of sunlit air", default=True
        ),
        "size": IntProperty(name="Width", default=4096, min=64, max=8192, step=4),
        "magnitude": FloatProperty(name="Faintest Star", default=6.5, min=-30, max=60),
        # Blender's view transform lifts shadows, which would turn pcg's own exposure grey.
        "exposure": FloatProperty(name="Exposure in Stops", default=-1.5, min=-20, max=20),
    }

    def run(self, context: bpy.types.Context, world: pcg.World, settings: Settings) -> None:
        need_address(settings)
        viewer: dict[str, Any] = {"at_days": settings.day or None}
        look = None
        if self.on_ground:
            viewer |= {"lat": settings.lat, "lon": settings.lon}
            look = world.surface(settings.address).values if self.air else None
        sky = world.sky(settings.address, magnitude=self.magnitude, **viewer)
        pixels = sky.pixels(self.size, exposure=self.exposure)
        suns = [body for body in sky.bodies() if body["kind"] == "sun"]
        records = [world.show(sun["address"]) for sun in suns]
        colors = [record.get("star", record)["color"] for record in records]
        name = f"{settings.title(world)} Sky"
        add_sky(context.scene, name, pixels, list(zip(suns, colors, strict=True)), look)
        if self.on_ground and not suns:
            self.report({"INFO"}, "It is night here; try Wait for Sun")


class WaitForSun(Command):
    """Move the day on until the sun is well up at the latitude and longitude, or at its highest"""

    bl_idname, bl_label = "pcg.wait_for_sun", "Wait for Sun"

    def run(self, context: bpy.types.Context, world: pcg.World, settings: Settings) -> None:
        need_address(settings)
        body, terrain = world.body(settings.address), world.terrain(settings.address)
        # One turn may not be enough near a pole, so a whole orbit follows it.
        spans = [body["day_hours"] / 24, body["year_days"]]
        best_deg, best_day = 0.0, None
        for day in settings.day + np.outer(spans, np.linspace(0, 1, 97)).ravel():
            height_deg = terrain.point(settings.lat, settings.lon, at_days=day)["sun_altitude_deg"]
            if height_deg > best_deg:
                best_deg, best_day = height_deg, day
            if best_deg >= MORNING_DEG:
                break
        if best_day is None:
            raise pcg.NotFoundError("the sun does not rise here; try another place")
        settings.day = best_day


class FindNext(Command):
    """Set the address to the first match of the query in a later system"""

    bl_idname, bl_label = "pcg.find_next", "Find Next"

    def run(self, context: bpy.types.Context, world: pcg.World, settings: Settings) -> None:
        try:
            first = world.star(settings.address)["id"] + 1 if settings.address else 1
        except pcg.NotFoundError:
            # It is left over from another seed.
            first = 1
        search = {"query": settings.query, "first": first, "limit": 1, "budget": FIND_BUDGET}
        page = world.call({"op": "find", **search})
        if not page["bodies"]:
            reach = f"the next {FIND_BUDGET:,} systems" if page["next"] else "any later system"
            raise pcg.NotFoundError(f"nothing matches in {reach}")
        settings.address = page["bodies"][0]["address"]
        self.report({"INFO"}, f"Found {page['bodies'][0]['name']}")
