//! Directional lights that follow the two brightest suns.

use bevy::light::SunDisk;
use bevy::prelude::*;

use crate::frame::{Days, Place};
use crate::origin::{Eye, SceneOrigin};
use crate::settings::Lighting;
use crate::system::{CurrentSystem, Shine};

/// The light of a star of magnitude 0.
const LUX_PER_FLUX: f64 = 2.54e-6;
/// The eye adapts to any sun that gives more light than this, as ours does within 350 au.
const DIMMEST_DAY_LUX: f64 = 1.0;

/// Marks the `DirectionalLight` of the brightest sun, which is 0, or of the next, which is 1.
///
/// The plugin sets its direction, colour and illuminance. Its shadows are the game's to tune.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sunlight(pub usize);

pub(crate) fn spawn_lights(mut commands: Commands) {
    for rank in 0..2 {
        let light =
            DirectionalLight { illuminance: 0.0, shadow_maps_enabled: rank == 0, ..default() };
        // A sun has a globe of its own, so Bevy's atmosphere should paint none.
        commands.spawn((Sunlight(rank), light, SunDisk { intensity: 0.0, ..SunDisk::EARTH }));
    }
}

pub(crate) fn aim_lights(
    mut lights: Query<(&Sunlight, &mut DirectionalLight, &mut SunDisk, &mut Transform)>,
    (system, lighting): (Res<CurrentSystem>, Res<Lighting>),
    (origin, eye, days): (Res<SceneOrigin>, Res<Eye>, Res<Days>),
) {
    let mut suns = Vec::new();
    for (_, sun) in &system.members {
        let Shine::Sun { color, .. } = sun.shine else { continue };
        let eye_m = eye.position_in(sun.frame, *days);
        suns.push((LUX_PER_FLUX * sun.flux_at(eye_m.length()), color, eye_m, sun));
    }
    suns.sort_by(|one, other| other.0.total_cmp(&one.0));
    for (&Sunlight(rank), mut light, mut disk, mut transform) in &mut lights {
        let Some(&(lux, color, eye_m, sun)) = suns.get(rank) else {
            light.illuminance = 0.0;
            continue;
        };
        light.color = color.into();
        light.illuminance = lighting.sunlight_lux * (lux / suns[0].0.max(DIMMEST_DAY_LUX)) as f32;
        disk.angular_size = (2.0 * sun.radius_m / eye_m.length()).min(2.0) as f32;
        let shining = Place::new(sun.frame).looking_at(eye_m, default());
        transform.rotation = origin.transform_of(&shining, *days).rotation;
    }
}
