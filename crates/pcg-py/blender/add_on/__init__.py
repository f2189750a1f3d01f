"""The Blender add-on: planets, ground and skies from pcg."""

import bpy

from .operators import AddGround, AddPlanet, AddSky, FindNext, WaitForSun
from .panels import AddMenu, Sidebar, draw_in_add_menu
from .settings import Settings

CLASSES = (Settings, AddPlanet, AddGround, AddSky, FindNext, WaitForSun, AddMenu, Sidebar)


def register() -> None:
    for cls in CLASSES:
        bpy.utils.register_class(cls)
    bpy.types.Scene.pcg = bpy.props.PointerProperty(type=Settings)
    bpy.types.VIEW3D_MT_add.append(draw_in_add_menu)


def unregister() -> None:
    bpy.types.VIEW3D_MT_add.remove(draw_in_add_menu)
    del bpy.types.Scene.pcg
    for cls in reversed(CLASSES):
        bpy.utils.unregister_class(cls)
