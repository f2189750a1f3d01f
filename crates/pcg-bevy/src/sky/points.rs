//! Stars and distant planets as points of light, in one mesh for each.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::math::DVec3;
use bevy::mesh::Indices;
use bevy::prelude::*;
use pcg_astro::photometry::{flux, flux_of, reflected_share};
use pcg_astro::spin::angle_deg;

use super::CurrentSky;
use crate::air::Skylight;
use crate::frame::{Days, Frame, Place};
use crate::globe::PIXEL;
use crate::look::Look;
use crate::origin::{Eye, SceneOrigin};
use crate::settings::Lighting;
use crate::shapes::triangles;
use crate::stars::{Neighbours, StarStream};
use crate::system::{CurrentSystem, Facts, Shine};
use crate::work::{Job, Shape, Shared, Work};

/// A planet's point fades as its globe grows from one pixel to this many.
const GLOBE_PIXELS: f64 = 3.0;

/// The mesh of the stars, whose positions are measured from a search's centre.
#[derive(Component, Default)]
pub(crate) struct StarPoints {
    centre_ly: DVec3,
    /// What the mesh was last asked to hold.
    near: Option<Shared<Neighbours>>,
    job: Job<(DVec3, Shape)>,
}

/// The mesh of the current system's suns, planets and moons.
#[derive(Component)]
pub(crate) struct BodyPoints;

struct Point {
    position_ly: DVec3,
    color: Vec3,
    flux_at_one_ly: f64,
}

fn mesh_of(mut points: Vec<Point>) -> Mesh {
    const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    points.retain(|point| point.position_ly.is_finite() && point.flux_at_one_ly.is_finite());
    // Bevy cannot keep a mesh with no vertices.
    if points.is_empty() {
        points.push(Point { position_ly: DVec3::X, color: Vec3::ZERO, flux_at_one_ly: 0.0 });
    }
    let positions = points.iter().flat_map(|point| [point.position_ly.as_vec3(); 4]);
    let colors =
        points.iter().flat_map(|point| [point.color.extend(point.flux_at_one_ly as f32); 4]);
    let indices =
        (0..points.len() as u32).flat_map(|at| [0, 1, 2, 0, 2, 3].map(|corner| 4 * at + corner));
    let mut mesh = triangles(Indices::U32(indices.collect()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(positions))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, CORNERS.repeat(points.len()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colors));
    mesh.asset_usage = RenderAssetUsages::RENDER_WORLD;
    mesh
}

pub(crate) fn spawn_points(mut meshes: ResMut<Assets<Mesh>>, mut commands: Commands) {
    let mut empty = || {
        let look = Look::Points { nits: 0.0, left_out: None };
        (Mesh3d(meshes.add(mesh_of(Vec::new()))), look, NoFrustumCulling, NotShadowCaster)
    };
    commands.spawn((StarPoints::default(), empty()));
    commands.spawn((BodyPoints, empty()));
}

/// The near stars, however faint, and the far ones that the sky lists.
fn star_mesh(near: &Neighbours, sky: Option<&CurrentSky>) -> Mesh {
    let near_points = near.stars.iter().map(|(star, _)| Point {
        position_ly: DVec3::from(star.position_ly) - near.centre_ly,
        color: star.color.to_vec3(),
        flux_at_one_ly: flux(star.light, 1.0),
    });
    let far_points = sky.iter().flat_map(|sky| {
        let seen_from_ly = DVec3::from(sky.position_ly()) - near.centre_ly;
        sky.stars().iter().filter(|star| near.get(star.id).is_none()).map(move |star| Point {
            position_ly: seen_from_ly + DVec3::from(star.direction) * star.distance_ly,
            color: star.color.into(),
            flux_at_one_ly: flux_of(star.magnitude) * star.distance_ly * star.distance_ly,
        })
    });
    mesh_of(near_points.chain(far_points).collect())
}

pub(crate) fn stream_star_points(
    points: Single<(Entity, &mut StarPoints)>,
    (stars, sky): (Res<StarStream>, Option<Res<CurrentSky>>),
    mut work: Work,
) {
    let (entity, mut points) = points.into_inner();
    if let Some((centre_ly, shape)) = work.finish(&mut points.job) {
        points.centre_ly = centre_ly;
        work.commands.entity(entity).insert(shape);
    }
    if sky.as_ref().is_some_and(DetectChanges::is_changed) {
        points.near = None;
    }
    let is_new =
        |latest: &&Shared<Neighbours>| points.near.as_ref().is_none_or(|near| !near.is(latest));
    if let Some(near) = stars.latest.as_ref().filter(is_new).filter(|_| !points.job.is_running()) {
        let (near, sky) = (near.clone(), sky.as_deref().cloned());
        points.near = Some(near.clone());
        points.job = work.start(|outbox| async move {
            Ok((near.centre_ly, outbox.mesh(star_mesh(&near, sky.as_ref()))))
        });
    }
}

pub(crate) fn place_star_points(
    points: Single<(&StarPoints, &mut Transform, &mut Look)>,
    (system, lighting, skylight): (Res<CurrentSystem>, Res<Lighting>, Res<Skylight>),
    (origin, eye, days): (Res<SceneOrigin>, Res<Eye>, Res<Days>),
) {
    let (points, mut transform, mut look) = points.into_inner();
    let rotation = origin.galaxy_rotation(*days);
    let offset_ly = (points.centre_ly - DVec3::from(eye.position_ly(*days))).as_vec3();
    transform.set_if_neq(Transform::from_translation(rotation * offset_ly).with_rotation(rotation));
    let own_ly =
        system.members.first().map(|(_, primary)| Place::new(primary.frame).position_ly(*days));
    let left_out = own_ly.map(|own_ly| (DVec3::from(own_ly) - points.centre_ly).as_vec3());
    look.set_if_neq(Look::Points { nits: lighting.sky_nits * skylight.darkness, left_out });
}

/// Each body is put one light year away in its true direction, with the flux that reaches the viewer.
pub(crate) fn place_body_points(
    points: Single<(&Mesh3d, &mut Transform, &mut Look), With<BodyPoints>>,
    mut meshes: ResMut<Assets<Mesh>>,
    (system, lighting, skylight): (Res<CurrentSystem>, Res<Lighting>, Res<Skylight>),
    (origin, eye, days): (Res<SceneOrigin>, Res<Eye>, Res<Days>),
) {
    let (mesh, mut transform, mut look) = points.into_inner();
    transform.set_if_neq(Transform::from_rotation(origin.galaxy_rotation(*days)));
    look.set_if_neq(Look::Points { nits: lighting.sky_nits * skylight.darkness, left_out: None });

    let frame = system.members.first().map_or_else(Frame::default, |(_, primary)| primary.frame);
    let eye_m = eye.position_in(frame, *days);
    let offset = |body: Frame| Place::new(body).in_frame(frame, *days).position_m - eye_m;
    let bodies = Vec::from_iter(system.members.iter().map(|(_, body)| (body, offset(body.frame))));
    let point = |&(body, offset_m): &(&Facts, DVec3)| {
        let size = body.radius_m / offset_m.length();
        let (color, flux_at_one_ly) = match body.shine {
            Shine::Sun { color, .. } => (color.to_vec3(), body.flux_at(offset_m.length())),
            Shine::Reflects { albedo } => {
                let suns = bodies.iter().filter(|(it, _)| matches!(it.shine, Shine::Sun { .. }));
                let reflected = suns.map(|&(sun, sun_m)| {
                    let phase_deg = angle_deg((sun_m - offset_m).into(), (-offset_m).into());
                    sun.flux_at(sun_m.distance(offset_m)) * reflected_share(albedo, size, phase_deg)
                });
                let unresolved =
                    ((GLOBE_PIXELS - 2.0 * size / PIXEL) / (GLOBE_PIXELS - 1.0)).clamp(0.0, 1.0);
                (Vec3::ONE, reflected.sum::<f64>() * unresolved)
            }
        };
        Point { position_ly: offset_m.normalize(), color, flux_at_one_ly }
    };
    let inserted = meshes.insert(&mesh.0, mesh_of(bodies.iter().map(point).collect()));
    inserted.expect("a strong handle keeps its slot");
}
