"""Where the add-on shows: a tab of the 3D view's sidebar, and the Add menu."""

import bpy

OPERATORS = {
    "pcg.add_planet": "MESH_UVSPHERE",
    "pcg.add_ground": "MESH_GRID",
    "pcg.add_sky": "WORLD",
}


def draw_operators(layout: bpy.types.UILayout) -> None:
    for operator, icon in OPERATORS.items():
        layout.operator(operator, icon=icon)


class Sidebar(bpy.types.Panel):
    bl_idname = "PCG_PT_sidebar"
    bl_label = bl_category = "pcg"
    bl_space_type, bl_region_type = "VIEW_3D", "UI"

    def draw(self, context: bpy.types.Context) -> None:
        settings, layout = context.scene.pcg, self.layout
        layout.use_property_split, layout.use_property_decorate = True, False

        def group(*names: str, is_used: bool = True) -> None:
            column = layout.column()
            column.enabled = is_used
            for name in names:
                column.prop(settings, name)

        group("seed", "preset", "galaxy", "edition", is_used=not settings.world_file)
        group("world_file", "shipped_pack", "pack")
        layout.separator()
        group("query")
        layout.operator("pcg.find_next", icon="VIEWZOOM")
        group("address")
        group("blueprint", is_used=not settings.address)
        group("lat", "lon", "day")
        layout.operator("pcg.wait_for_sun", icon="LIGHT_SUN")
        layout.separator()
        draw_operators(layout.column(align=True))


class AddMenu(bpy.types.Menu):
    bl_idname = "PCG_MT_add"
    bl_label = "pcg"

    def draw(self, context: bpy.types.Context) -> None:
        draw_operators(self.layout)


def draw_in_add_menu(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    menu.layout.menu(AddMenu.bl_idname, icon="WORLD")
