use bevy::light::{Atmosphere, Skybox};
use bevy::math::DVec3;
use bevy::mesh::VertexAttributeValues::Float32x4;
use bevy::prelude::*;
use pcg_bevy::pcg_gen::{SkyOptions, SkyPicture, SkyProjection};
use pcg_bevy::prelude::*;
use pcg_bevy::{CurrentSky, Look};

use crate::game::{Game, SOL_LY, detail};

const SIZE: u32 = 32;

fn stargazing() -> Game {
    let mut game = Game::new();
    let viewer = game.viewer;
    game.insert_resource(Detail { sky_size: SIZE, finest_cell_m: 1e6, ..detail() });
    game.world_mut().entity_mut(viewer).insert(SkyView);
    game.settle();
    game
}

/// What Bevy's skybox shader shows in a direction: it negates Z, and then looks up by Vulkan's rule.
fn look_up(cube: &Image, direction: Vec3) -> f32 {
    let Vec3 { x, y, z } = direction * Vec3::new(1.0, 1.0, -1.0);
    let faces = [[x, -z, -y], [-x, z, -y], [y, x, z], [-y, x, -z], [z, x, -y], [-z, -x, -y]];
    let (face, [major, s, t]) =
        (0..).zip(faces).max_by(|one, other| one.1[0].total_cmp(&other.1[0])).unwrap();
    let [column, row] =
        [s, t].map(|part| (((part / major + 1.0) * 0.5 * SIZE as f32) as u32).min(SIZE - 1));
    cube.get_color_at_3d(column, row, face).unwrap().to_linear().green
}

#[test]
fn the_skybox_is_the_galaxys_sky_and_not_its_mirror_image() {
    let game = stargazing();
    let cube =
        game.get::<Assets<Image>>().get(&game.of::<Skybox>(game.viewer).image.unwrap()).unwrap();
    let options =
        SkyOptions::at_point(game.get::<CurrentSky>().position_ly()).magnitude(1.0).radius_ly(0.0);
    let sky = game.get::<PcgWorld>().sky(&options).unwrap();
    let map = SkyPicture::new(&sky, SkyProjection::Equirectangular, 192, 0.0).unwrap().rows(0..96);
    // Each face's pixels are nearer to the map's as they are than in any mirror.
    let misses = |mirror: Vec3| {
        let mut misses = [0.0; 6];
        for (at, pixel) in map.iter().enumerate() {
            let [right, down] = [at % 192, at / 192]
                .map(|index| (index as f32 + 0.5) * std::f32::consts::TAU / 192.0);
            let way = Quat::from_rotation_y(-right) * Quat::from_rotation_x(down) * Vec3::Y;
            let axis = way.abs().max_position();
            misses[2 * axis + usize::from(way[axis] < 0.0)] +=
                (look_up(cube, way * mirror) - pixel[1]).abs();
        }
        misses
    };
    let own = misses(Vec3::ONE);
    for mirror in [[-1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [1.0, 1.0, -1.0]] {
        let mirrored = misses(mirror.into());
        assert!(
            own.iter().zip(mirrored).all(|(own, mirrored)| *own < 0.8 * mirrored),
            "{own:?} {mirrored:?}"
        );
    }
}

/// The direction and magnitude of each point that is drawn, as its shader works them out.
fn points(game: &mut Game) -> Vec<(Vec3, f32)> {
    let mut points = Vec::new();
    for (entity, look) in game.all::<Look>() {
        let Look::Points { left_out, .. } = look else { continue };
        let mesh = game.get::<Assets<Mesh>>().get(game.of::<Mesh3d>(entity)).unwrap();
        let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        let Some(Float32x4(colors)) = mesh.attribute(Mesh::ATTRIBUTE_COLOR) else {
            panic!("they have no light")
        };
        for (&position, color) in
            positions.iter().zip(colors).step_by(4).filter(|it| Some((*it.0).into()) != left_out)
        {
            let offset = game.of::<GlobalTransform>(entity).transform_point(position.into());
            points
                .push((offset.normalize(), -2.5 * ops::log10(color[3] / offset.length_squared())));
        }
    }
    points
}

#[track_caller]
fn assert_drawn_once(points: &[(Vec3, f32)], direction: Vec3, magnitude: f64) {
    let there = Vec::from_iter(points.iter().filter(|point| point.0.distance(direction) < 2e-5));
    assert!(
        there.len() == 1 && (f64::from(there[0].1) - magnitude).abs() < 0.05,
        "{there:?} {magnitude}"
    );
}

#[test]
fn stars_keep_their_true_directions_and_magnitudes_between_searches() {
    let mut game = stargazing();
    let (searched_ly, here_ly) =
        (game.get::<CurrentSky>().position_ly(), [SOL_LY[0] + 3.0, SOL_LY[1], 4.0]);
    game.go(Place::new(Frame::at(here_ly)));
    game.settle();
    assert_eq!(game.get::<CurrentSky>().position_ly(), searched_ly);
    let (points, sky) = (
        points(&mut game),
        game.get::<PcgWorld>().sky(&SkyOptions::at_point(here_ly).magnitude(0.5)).unwrap(),
    );
    assert!(sky.stars().len() > 3);
    for star in sky.stars() {
        assert_drawn_once(&points, DVec3::from(star.direction).as_vec3(), star.magnitude);
    }

    game.go(Place::new(Frame::at([20_000.0, 0.0, 0.0])));
    game.settle();
    assert_eq!(game.get::<CurrentSky>().position_ly(), [20_000.0, 0.0, 0.0]);
}

#[test]
fn the_sun_and_planets_are_points_with_their_true_magnitudes() {
    let mut game = stargazing();
    game.go(Place::new(game.frame("sol.2")).at([1.0, 0.0, 0.0]));
    game.settle();
    let sky = game
        .get::<PcgWorld>()
        .sky(&SkyOptions::at_address("sol.2".parse().unwrap()).magnitude(-30.0))
        .unwrap();
    let (points, turn) = (points(&mut game), game.of::<Skybox>(game.viewer).rotation);
    for body in sky.bodies().iter().filter(|body| !body.member.is_moon()) {
        let direction = turn * DVec3::from(body.direction).as_vec3();
        // Moons crowd round their planets.
        let brightest = points
            .iter()
            .filter(|it| it.0.distance(direction) < 2e-5 && f64::from(it.1) < body.magnitude + 1.0);
        assert_drawn_once(&Vec::from_iter(brightest.copied()), direction, body.magnitude);
    }
    assert_eq!(points.iter().filter(|point| point.1 < -15.0).count(), 1, "the sun is a star too");
}

#[test]
fn daylight_hides_the_stars_only_under_air() {
    let mut game = stargazing();
    let mut brightness = |address: &str, sunward_m: f64| {
        let sun = Place::new(game.frame("sol")).in_frame(game.frame(address), Days(0.0));
        game.go(sun.at(sun.position_m.normalize() * sunward_m));
        game.settle();
        let (air, atmosphere) = game.all::<Atmosphere>().remove(0);
        assert!(
            (f64::from(game.of::<Transform>(air).translation.length()) / sunward_m.abs() - 1.0)
                .abs()
                < 1e-3
        );
        assert!((0.98..1.0).contains(&(f64::from(atmosphere.inner_radius) / sunward_m.abs())));
        game.of::<Skybox>(game.viewer).brightness / Lighting::default().sky_nits
    };
    assert!(brightness("sol.3", 6.38e6) < 0.01);
    assert_eq!([brightness("sol.3", -6.38e6), brightness("sol.3.1", 1.745e6)], [1.0; 2]);
}
