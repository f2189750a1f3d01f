//! The sky from where the viewer is: a skybox, and stars in front of it that shift as the viewer moves.

mod cube;
pub(crate) mod points;

use bevy::light::Skybox;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::tasks::futures_lite::future::yield_now;
use pcg_gen::{Sky, SkyOptions, SkySearch};

use crate::air::Skylight;
use crate::frame::Days;
use crate::origin::{Eye, SceneOrigin};
use crate::settings::{Detail, Lighting};
use crate::work::{Job, Shared, Work};
use crate::world::PcgWorld;

/// How far the viewer goes before the sky is made again. The points are right in between.
const LEASH_LY: f64 = 10.0;
/// The stars that are tested before other jobs get a turn: some tens of milliseconds' worth.
const SEARCH_STEP: u64 = 10_000;

/// Marks a camera that shows the sky. The plugin keeps its `Skybox` and its `AmbientLight`.
///
/// With the `render` feature it also gets `AtmosphereSettings` that work from space, unless it has its own.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Skybox, AmbientLight)]
pub struct SkyView;

/// The far stars that are drawn, each with its id. It appears when the first search ends.
#[derive(Resource, Clone)]
pub struct CurrentSky(Shared<Sky>);

impl std::ops::Deref for CurrentSky {
    type Target = Sky;

    fn deref(&self) -> &Sky {
        &self.0
    }
}

#[derive(Resource, Default)]
pub(crate) struct SkyStream {
    /// Where the last sky was asked for, unless the world has changed since.
    asked_ly: Option<DVec3>,
    search: Job<Sky>,
    drawing: Job<Handle<Image>>,
    image: Option<Handle<Image>>,
}

pub(crate) fn stream_sky(
    mut stream: ResMut<SkyStream>,
    views: Query<(), With<SkyView>>,
    (world, detail, eye, days): (Res<PcgWorld>, Res<Detail>, Res<Eye>, Res<Days>),
    mut work: Work,
) {
    if let Some(sky) = work.finish(&mut stream.search) {
        work.commands.insert_resource(CurrentSky(Shared::new(sky)));
    }
    if let Some(image) = work.finish(&mut stream.drawing) {
        stream.image = Some(image);
    }
    if world.is_changed() || detail.is_changed() {
        stream.asked_ly = None;
    }
    // A job is left to end, or a viewer that kept moving would never get a sky.
    let is_idle = !stream.search.is_running() && !stream.drawing.is_running();
    let here_ly = DVec3::from(eye.position_ly(*days));
    if is_idle
        && !views.is_empty()
        && stream.asked_ly.is_none_or(|it| it.distance(here_ly) > LEASH_LY)
    {
        stream.asked_ly = Some(here_ly);
        let options = SkyOptions::at_point(here_ly.into()).magnitude(detail.sky_magnitude);
        // With no star listed, the picture is the glow of them all, their dust and the nebulae.
        let (starless, drawn, size) =
            (options.clone().radius_ly(0.0), world.clone(), detail.sky_size);
        stream.drawing = work.start(|outbox| async move {
            let sky = drawn.sky(&starless)?;
            Ok(outbox.image(cube::draw(&sky, size).await?))
        });
        let world = world.clone();
        stream.search = work.start(|_| async move {
            let mut search = SkySearch::new(&world, &options)?;
            while !search.advance(SEARCH_STEP)? {
                yield_now().await;
            }
            Ok(search.finish()?)
        });
    }
}

pub(crate) fn turn_skyboxes(
    mut skyboxes: Query<(&mut Skybox, &mut AmbientLight), With<SkyView>>,
    (stream, lighting, skylight): (Res<SkyStream>, Res<Lighting>, Res<Skylight>),
    (origin, days): (Res<SceneOrigin>, Res<Days>),
) {
    for (mut skybox, mut ambient) in &mut skyboxes {
        ambient.color = LinearRgba::from_vec3(skylight.ambient + lighting.ambient_nits).into();
        ambient.brightness = 1.0;
        let (brightness, rotation) =
            (lighting.sky_nits * skylight.darkness, origin.galaxy_rotation(*days));
        *skybox = Skybox { image: stream.image.clone(), brightness, rotation };
    }
}
