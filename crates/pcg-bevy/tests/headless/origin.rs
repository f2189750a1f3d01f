use bevy::math::DVec3;
use bevy::prelude::*;
use pcg_bevy::pcg_gen::{Edit, Pack, SkyOptions};
use pcg_bevy::pcg_terrain::Direction;
use pcg_bevy::prelude::*;
use pcg_bevy::{OriginMoved, SceneOrigin, Sunlight};

use crate::game::{Game, SOL_LY, detail, solar_system};

fn translation(game: &Game, entity: Entity) -> Vec3 {
    game.of::<GlobalTransform>(entity).translation()
}

#[test]
fn a_millimetre_shows_anywhere_in_the_galaxy() {
    let mut game = Game::new();
    let places = [
        Place::new(Frame::at([-40_000.0, 300.0, 25_000.0])).at([1e9, 0.0, 0.0]),
        Place::new(game.frame("sol")).at([2e11, 1e10, 0.0]),
        Place::new(game.frame("sol.3.1")).at([0.0, 3e6, 9e6]),
    ];
    for place in places {
        game.go(place);
        let beside = game.world_mut().spawn(place.at(place.position_m + 0.001 * DVec3::X)).id();
        game.settle();
        let gap = translation(&game, beside).distance(translation(&game, game.viewer));
        assert!((gap - 0.001).abs() < 5e-5, "{gap}");
    }
}

#[test]
fn a_viewer_that_is_moved_by_its_transform_takes_the_origin_along() {
    let mut game = Game::new();
    let (viewer, start) = (game.viewer, Place::new(Frame::at([100.0, 9000.0, 0.0])));
    game.go(start);
    game.step();
    let placed = game.world_mut().spawn((start, Transform::from_scale(Vec3::splat(3.0)))).id();
    let mut unplaced = Transform::IDENTITY;
    game.world_mut().resource_mut::<Messages<OriginMoved>>().clear();
    for _ in 0..20 {
        game.world_mut().get_mut::<Transform>(viewer).unwrap().translation.x += 300.0;
        game.step();
        assert!(translation(&game, viewer).length() <= 1000.0);
        for moved in game.world_mut().resource_mut::<Messages<OriginMoved>>().drain() {
            unplaced = moved.0 * unplaced;
        }
    }
    assert_eq!(game.of::<Place>(viewer), start.at([6000.0, 0.0, 0.0]));
    assert_eq!(translation(&game, viewer) - translation(&game, placed), 6000.0 * Vec3::X);
    assert_eq!(unplaced.translation, translation(&game, placed));
    assert_eq!(game.of::<Transform>(placed).scale, Vec3::splat(3.0));
}

#[test]
fn a_planet_captures_the_viewer_with_no_jump_and_then_carries_it() {
    let mut game = Game::new();
    let near = Place::new(game.frame("sol.3")).at([3e7, 1e7, 0.0]).upright();
    game.go(near.in_frame(Frame::at(SOL_LY), Days(0.0)));
    game.settle();
    let captured = game.of::<Place>(game.viewer);
    assert_eq!(captured.frame, near.frame);
    assert!(captured.position_m.distance(near.position_m) < 0.001);
    assert!(captured.rotation.angle_between(near.rotation) < 1e-6);

    let (earth, moon) = (game.body("Earth"), game.body("Moon"));
    let before = [earth, moon].map(|body| translation(&game, body));
    assert!(before[0].normalize().distance(Vec3::NEG_Y) < 1e-6, "the ground is not down");
    game.insert_resource(Days(0.3));
    game.step();
    assert_eq!(translation(&game, earth), before[0]);
    assert!(translation(&game, moon).distance(before[1]) > 1e7);
}

#[test]
fn the_sun_the_moon_and_the_light_stand_where_the_sky_command_says() {
    let mut game = Game::new();
    game.insert_resource(Detail { finest_cell_m: 1e6, ..detail() }).insert_resource(Days(10.5));
    let mut seen = 0;
    for longitude in [-120.0, 0.0, 120.0] {
        let place = Direction::from_degrees(20.0, longitude).unwrap();
        game.go(game.over("sol.3", place, 2.0));
        game.settle();
        let options = SkyOptions::at_address("sol.3".parse().unwrap()).magnitude(-30.0);
        let sky =
            game.get::<PcgWorld>().sky(&options.on_ground(20.0, longitude).at_days(10.5)).unwrap();
        let horizon = sky.horizon().unwrap();
        for body in sky.bodies() {
            let along = |axis: [f64; 3]| DVec3::from(axis).dot(body.direction.into()) as f32;
            let expected = Vec3::new(along(horizon.east), along(horizon.up), -along(horizon.north));
            let entity = game.get::<CurrentSystem>().entity(body.member).unwrap();
            assert!(translation(&game, entity).normalize().distance(expected) < 1e-4);
            let turned = game.get::<SceneOrigin>().galaxy_rotation(Days(10.5))
                * DVec3::from(body.direction).as_vec3();
            assert!(turned.distance(expected) < 1e-4);
            if entity == game.body("Sun") {
                let (light, _) = game.all::<Sunlight>().into_iter().find(|it| it.1.0 == 0).unwrap();
                assert!(game.of::<Transform>(light).back().distance(expected) < 1e-4);
                assert_eq!(
                    game.of::<DirectionalLight>(light).illuminance,
                    Lighting::default().sunlight_lux
                );
                seen += 1;
            }
        }
    }
    assert!(seen > 0, "the sun never rose");
}

#[test]
fn an_edit_that_moves_a_planet_takes_the_viewer_too() {
    let mut game = Game::new();
    game.go(Place::new(game.frame("sol.4")).at([2e7, 0.0, 0.0]));
    game.settle();
    let before = game.of::<Place>(game.viewer);

    let further = Edit::new().set("semi_major_axis_au", 1.7);
    game.world_mut().resource_mut::<Messages<OriginMoved>>().clear();
    game.world_mut().resource_mut::<PcgWorld>().edit(&"sol.4".parse().unwrap(), &further).unwrap();
    game.step();
    assert!(game.get::<Messages<OriginMoved>>().is_empty());
    game.settle();
    assert_ne!(game.frame("sol.4"), before.frame);

    assert_eq!(game.of::<Place>(game.viewer), Place { frame: game.frame("sol.4"), ..before });
}

#[test]
fn misused_places_are_reported_once() {
    let mut game = Game::new();
    let (viewer, good) = (game.viewer, game.of::<Place>(game.viewer));
    game.go(good.at([f64::NAN; 3]));
    game.settle();
    game.expect_one_error(&["finite position"]);
    assert!(translation(&game, viewer).is_finite());

    game.go(good);
    game.world_mut().spawn(good.at([f64::INFINITY; 3]));
    game.settle();
    game.expect_one_error(&["a `Place` needs"]);

    let second = game.world_mut().spawn(Viewer).id();
    game.settle();
    game.expect_one_error(&["2 entities have a `Viewer`"]);

    game.world_mut().entity_mut(second).remove::<Viewer>().insert(ChildOf(viewer));
    game.settle();
    game.expect_one_error(&["has a parent"]);
}

#[test]
fn a_viewer_passes_between_stars_that_are_within_each_others_reach() {
    let pack = Pack::from_text("twin.toml", "system.twin.position_ly = [26490.1, 68, 0]");
    let mut game = Game::with(PcgPlugin::new(solar_system().with_packs(&[pack]).unwrap()), None);
    game.settle();
    for (light_years, nearer) in [(0.01, "sol"), (0.09, "twin")] {
        game.go(Place::new(game.frame("sol")).at([light_years * 9.46e15, 0.0, 0.0]));
        game.settle();
        let owners = [game.of::<Place>(game.viewer).frame, game.frame(nearer)]
            .map(|it| it.owner().unwrap().0);
        assert_eq!([owners[0], game.get::<CurrentSystem>().id().unwrap()], [owners[1]; 2]);
    }
}

#[test]
fn a_viewer_with_only_a_transform_starts_there() {
    let mut game = Game::with(PcgPlugin::new(solar_system()), None);
    let viewer = game.viewer;
    game.world_mut().entity_mut(viewer).insert(Transform::from_xyz(5e4, 0.0, 2.0));
    game.step();
    assert_eq!(game.of::<Place>(viewer), Place::default().at([5e4, 0.0, 2.0]));
}
