use std::collections::BTreeSet;

use bevy::light::NotShadowCaster;
use bevy::math::DVec3;
use bevy::prelude::*;
use pcg_bevy::pcg_gen::Edit;
use pcg_bevy::pcg_surface::View;
use pcg_bevy::pcg_terrain::{Area, Direction, SiteSearch, TileId};
use pcg_bevy::prelude::*;
use pcg_bevy::{Look, SceneOrigin};

use crate::game::{Game, detail};

fn is_shown(game: &Game, entity: Entity) -> bool {
    game.of::<Visibility>(entity) != Visibility::Hidden
}

fn shown_tiles(game: &mut Game) -> Vec<(Entity, TileId)> {
    let tiles = game.all::<Tile>().into_iter().filter(|(entity, _)| is_shown(game, *entity));
    tiles.map(|(entity, tile)| (entity, tile.id)).collect()
}

fn parts(game: &Game, body: Entity) -> Vec<(Entity, Look)> {
    let children = game.world().get::<Children>(body).into_iter().flatten();
    children.map(|&part| (part, game.of::<Look>(part))).collect()
}

/// Either the globe is drawn, or tiles that cover every place once.
fn assert_whole(game: &mut Game, body: Entity) {
    let is_globe = |(part, look): &(Entity, Look)| {
        matches!(look, Look::Surface { .. }) && is_shown(game, *part)
    };
    let globes = parts(game, body).into_iter().filter(is_globe).count() as u64;
    let tiles = BTreeSet::from_iter(shown_tiles(game).into_iter().map(|(_, id)| id));
    let area: u64 = tiles.iter().map(|tile| 1 << (2 * (24 - tile.zoom()))).sum();
    assert_eq!(area + globes * (6 << 48), 6 << 48);
    for tile in &tiles {
        assert!(
            std::iter::successors(tile.parent(), |it| it.parent())
                .all(|above| !tiles.contains(&above))
        );
    }
}

fn orbiting(address: &str) -> Game {
    let mut game = Game::new();
    game.go(Place::new(game.frame(address)).at([0.0, 0.0, 3e7]));
    game.settle();
    game
}

fn dry_land(game: &mut Game, name: &str) -> Direction {
    let body = game.body(name);
    game.of::<Ground>(body).landing_sites(&SiteSearch::new(1)).unwrap()[0].direction
}

#[test]
fn the_ground_refines_and_coarsens_with_no_hole_in_any_frame_and_leaves_nothing_behind() {
    let mut game = orbiting("sol.3");
    let (earth, orbit, before) = (game.body("Earth"), game.of::<Place>(game.viewer), game.census());
    let site = dry_land(&mut game, "Earth");
    let mut zooms = Vec::new();
    for height_m in [3e6, 1e5, 3e3, 2.0, 1e5] {
        game.go(game.over("sol.3", site, height_m));
        game.settle_checking(|game| assert_whole(game, earth));
        zooms.push(
            shown_tiles(&mut game)
                .iter()
                .find(|(_, id)| id.locate(site).is_some())
                .unwrap()
                .1
                .zoom(),
        );
    }
    assert!(zooms[..4].is_sorted_by(|one, next| one < next) && zooms[4] == zooms[1], "{zooms:?}");
    assert_eq!(zooms[3], 16, "its cells should be the first under 30 m");

    // A viewer that never waits for the tiles.
    for step in 0..60 {
        let place = Direction::from_degrees(10.0, 0.5 * f64::from(step)).unwrap();
        game.go(orbit.at(DVec3::from(place.vector()) * (6.39e6 + 1e5 * f64::from(step % 7))));
        game.step();
        assert_whole(&mut game, earth);
    }
    game.go(orbit);
    game.settle_checking(|game| assert_whole(game, earth));
    game.step();
    assert_eq!(game.census(), before);
}

#[test]
fn tiles_lie_on_the_terrain_and_their_maps_have_its_colours_and_slopes() {
    let mut game = orbiting("sol.3.1");
    let site = dry_land(&mut game, "Moon");
    game.go(game.over("sol.3.1", site, 2.0));
    game.settle();
    let (entity, id) =
        shown_tiles(&mut game).into_iter().find(|(_, id)| id.locate(site).is_some()).unwrap();
    let surface = game.get::<PcgWorld>().surface(&"sol.3.1".parse().unwrap()).unwrap();
    let (terrain, view) =
        (surface.terrain().unwrap(), View::tile(id.face(), id.zoom(), id.place(), 9).unwrap());
    let exaggeration = surface.exaggeration(view) as f32;
    let mesh = game.get::<Assets<Mesh>>().get(game.of::<Mesh3d>(entity)).unwrap();
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let grid = terrain.grid(&Area::tile(id, 9).unwrap()).unwrap();
    for (sample, &vertex) in grid.samples().iter().zip(positions) {
        let in_scene = Transform::from_translation(
            game.of::<GlobalTransform>(entity).transform_point(vertex.into()),
        );
        let height_m =
            game.get::<SceneOrigin>().place_of(&in_scene).position_m.length() - terrain.radius_m();
        assert!((height_m - f64::from(sample.surface_m())).abs() < 0.001);
    }

    let Look::Surface { albedo, normal, .. } = game.of::<Look>(entity) else {
        panic!("it is not ground")
    };
    let [albedo, normal] = [albedo, normal]
        .map(|map| game.get::<Assets<Image>>().get(&map).unwrap().data.clone().unwrap());
    assert!(
        grid.normals()
            .iter()
            .any(|&normal| DVec3::from(site.vector()).as_vec3().distance(normal.into()) > 0.05)
    );
    for (at, (sample, &truth)) in grid.samples().iter().zip(grid.normals()).enumerate() {
        assert_eq!(albedo[4 * at..][..3], sample.color);
        let found = crate::maps::mapped_normal(mesh, at, [normal[2 * at], normal[2 * at + 1]]);
        let (truth, up) = (Vec3::from(truth), DVec3::from(site.vector()).as_vec3());
        let steepened = (truth.project_onto(up) + exaggeration * truth.reject_from(up)).normalize();
        assert!(found.distance(steepened) < 0.02, "{found} {steepened}");
    }
}

#[test]
fn no_frame_takes_on_more_than_its_budget() {
    let mut game = orbiting("sol.3");
    let site = dry_land(&mut game, "Earth");
    game.set_budget(12_000, 2);
    let stock = |game: &mut Game| {
        let meshes = game
            .get::<Assets<Mesh>>()
            .iter()
            .map(|(id, it)| (id.untyped(), it.get_vertex_buffer_size()));
        let images = game
            .get::<Assets<Image>>()
            .iter()
            .map(|(id, it)| (id.untyped(), it.data.as_ref().unwrap().len()));
        let assets = BTreeSet::from_iter(meshes.chain(images));
        let ids = BTreeSet::from_iter(assets.iter().map(|it| it.0));
        (assets, ids, BTreeSet::from_iter(game.all::<Tile>().into_iter().map(|it| it.0)))
    };
    let (mut before, mut changes) = (stock(&mut game), 0);
    for height_m in [1e5, 3e7] {
        game.go(game.over("sol.3", site, height_m));
        game.step();
        game.until(|game| {
            let after = stock(game);
            let sizes = Vec::from_iter(
                after.0.iter().filter(|it| !before.1.contains(&it.0)).map(|it| it.1),
            );
            assert!(sizes.len() == 1 || sizes.iter().sum::<usize>() <= 12_000, "{sizes:?}");
            let changed = after.2.symmetric_difference(&before.2).count();
            assert!(changed <= 2, "{changed} tiles in one frame");
            (before, changes) = (after, changes + changed);
            game.get::<Streaming>().is_settled()
        });
    }
    assert!(changes > 60 && before.2.is_empty(), "{changes}");
}

#[test]
fn props_are_the_terrains_own_and_stand_on_it_until_the_viewer_leaves() {
    let mut game = orbiting("sol.3.1");
    let (moon, site) = (game.body("Moon"), dry_land(&mut game, "Moon"));
    game.insert_resource(Detail { prop_reach: 14.0, ..detail() });
    game.go(game.over("sol.3.1", site, 2.0));
    game.settle();
    let props = game.all::<Prop>();
    let ids = BTreeSet::from_iter(props.iter().map(|(_, prop)| prop.id));
    assert_eq!(ids.len(), props.len());
    let near =
        game.of::<Ground>(moon).scatter(&Area::patch(site, 80.0, 2).unwrap()).unwrap().objects;
    assert!(near.len() > 10 && near.iter().all(|object| ids.contains(&object.id)));
    for (entity, prop) in props {
        let transform = game.of::<GlobalTransform>(entity).compute_transform();
        let place = game.get::<SceneOrigin>().place_of(&transform);
        assert!(place.position_m.distance(prop.point.position_m.into()) < 0.005);
        assert!(transform.up().y > 0.9999 && (transform.scale.x - prop.size_m).abs() < 1e-4);
    }
    game.go(game.over("sol.3.1", site, 5000.0));
    game.settle();
    assert!(game.all::<Prop>().is_empty());
}

#[test]
fn an_edit_remakes_the_ground_only_if_it_changes_the_look() {
    let mut game = orbiting("sol.4");
    let site = dry_land(&mut game, "Mars");
    game.go(game.over("sol.4", site, 5e5));
    game.settle();
    let before = shown_tiles(&mut game);
    for (field, value, is_kept) in [("name", "Ares", true), ("surface.palette", "sand", false)] {
        let edit = Edit::new().set(field, value);
        game.world_mut().resource_mut::<PcgWorld>().edit(&"sol.4".parse().unwrap(), &edit).unwrap();
        game.settle();
        assert!(
            before.iter().all(|(entity, _)| game.world().get_entity(*entity).is_ok() == is_kept)
        );
        let mars = game.body("Ares");
        assert!(!shown_tiles(&mut game).is_empty());
        assert_whole(&mut game, mars);
    }
}

#[test]
fn clouds_and_rings_cast_no_shadow_and_a_giant_has_no_tiles() {
    let mut game = orbiting("sol.3");
    let earth = game.body("Earth");
    let (clouds, _) =
        parts(&game, earth).into_iter().find(|it| matches!(it.1, Look::Clouds { .. })).unwrap();
    assert!(game.world().entity(clouds).contains::<NotShadowCaster>() && is_shown(&game, clouds));

    game.go(Place::new(game.frame("sol.6")).at([0.0, 7e7, 0.0]));
    game.settle();
    let saturn = game.body("Saturn");
    let (rings, _) =
        parts(&game, saturn).into_iter().find(|it| matches!(it.1, Look::Rings { .. })).unwrap();
    assert!(game.world().entity(rings).contains::<NotShadowCaster>());
    assert!(game.all::<Tile>().is_empty() && parts(&game, earth).is_empty());
    assert_whole(&mut game, saturn);
}

#[test]
fn a_globes_maps_grow_as_it_nears_and_shrink_again() {
    let mut game = Game::new();
    game.insert_resource(Detail { map_width: 1024, ..detail() });
    let widths = [1e9, 4e7, 1e7, 1e9].map(|distance_m| {
        game.go(Place::new(game.frame("sol.3.1")).at([0.0, distance_m, 0.0]));
        game.settle();
        let moon = game.body("Moon");
        let Look::Surface { albedo, .. } = &parts(&game, moon)[0].1 else {
            panic!("it has no globe")
        };
        game.get::<Assets<Image>>().get(albedo).unwrap().width()
    });
    assert_eq!(widths, [64, 256, 1024, 64]);
}

#[test]
fn the_sea_is_drawn_at_its_surface() {
    let mut game = orbiting("sol.3");
    let earth = game.body("Earth");
    game.go(Place::new(game.frame("sol.3")).at([0.0, 0.0, 1.1e7]));
    game.settle();
    let (ground, mut deeps) = (game.of::<Ground>(earth), 0);
    for (entity, id) in shown_tiles(&mut game) {
        let grid = ground.grid(&Area::tile(id, 9).unwrap()).unwrap();
        // A tile's origin is its middle vertex.
        if grid.samples()[40].water_depth_m > 1000.0 {
            assert!(
                (game.of::<Place>(entity).position_m.length() - ground.radius_m()).abs() < 0.01
            );
            deeps += 1;
        }
    }
    assert!(deeps > 0);
}
