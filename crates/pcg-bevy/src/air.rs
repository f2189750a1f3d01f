//! Bevy's atmosphere, round whichever planet looks largest.

use bevy::light::Atmosphere;
use bevy::light::atmosphere::{Falloff, PhaseFunction, ScatteringMedium, ScatteringTerm};
use bevy::prelude::*;
use pcg_core::{Rgb, math};
use pcg_surface::Style;

use crate::error::Fallible;
use crate::frame::{Days, Place};
use crate::globe::Ground;
use crate::origin::{Eye, SceneOrigin};
use crate::sunlight::Sunlight;
use crate::system::CurrentSystem;

/// Further than this many radii, air is under a pixel thick and 32 bits cannot trace it.
const FARTHEST_RADII: f64 = 100.0;
/// Earth's scale height of 8 km, times its gravity and over its temperature.
const SCALE_HEIGHT_M: f64 = 8000.0 * 9.81 / 288.0;
/// The air ends this many scale heights up.
const TOP: f64 = 10.0;
/// The optical depth straight up for a `haze` of 1. Earth's haze of 0.4 then gives its 0.26 in blue.
const GAS_DEPTH: f32 = 0.65;
const DUST_DEPTH: f32 = 0.03;
/// How many times dimmer the night sky is drawn under sunlit air with a `haze` of 1.
const DAZZLE: f64 = 5000.0;
/// The sines of the sun's altitude between which night turns to day.
const TWILIGHT: [f64; 2] = [-0.15, 0.05];
/// In deep space the atmosphere is a speck of vacuum. With none, Bevy would compile every shader again.
const SPECK: (f32, Vec3) = (1.0, Vec3::new(0.0, -1e6, 0.0));

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Air {
    color: Vec3,
    haze: f32,
    scale_height_m: f64,
    has_sea: bool,
}

impl Air {
    pub fn of(style: &Style, gravity_m_s2: f64) -> Fallible<Option<Self>> {
        let Some(haze) = style.property("haze").filter(|&haze| haze > 0.0) else { return Ok(None) };
        let mut values: serde_json::Value = serde_json::from_str(&style.to_json())?;
        let color: Rgb = serde_json::from_value(values["colors.sky"][0].take())?;
        let (facts, radius_m) = (style.facts(), style.facts().radius_km * 1000.0);
        let scale_height_m = SCALE_HEIGHT_M * facts.temperature_k / gravity_m_s2;
        Ok(Some(Self {
            color: color.to_linear().map(|part| part as f32).into(),
            haze: haze as f32,
            scale_height_m: scale_height_m.max(0.001 * radius_m).min(0.02 * radius_m),
            has_sea: style.property("sea").is_some_and(|share| share > 0.0),
        }))
    }

    /// Air whose floor lies `depth_m` under the height of 0, and which is as thick as ever above that.
    fn medium(&self, depth_m: f64) -> ScatteringMedium {
        let scale = self.scale_height_m / (depth_m + TOP * self.scale_height_m);
        let density = self.haze * (math::exp(depth_m / self.scale_height_m) / self.scale_height_m) as f32;
        let term = |depth: Vec3, phase| ScatteringTerm {
            absorption: Vec3::ZERO,
            scattering: density * depth,
            falloff: Falloff::Exponential { scale: scale as f32 },
            phase,
        };
        let dust = term(Vec3::splat(DUST_DEPTH), PhaseFunction::Mie { asymmetry: 0.8 });
        ScatteringMedium::new(256, 256, [term(GAS_DEPTH * self.color, PhaseFunction::Rayleigh), dust])
    }
}

/// The share of the night sky that shows through the daylight.
#[derive(Resource, Default)]
pub(crate) struct Darkness(pub f32);

/// Marks the plugin's atmosphere, and holds the air and the depth that its medium was made for.
#[derive(Component, Default)]
pub(crate) struct Worn(Option<(Air, f64)>);

fn vacuum() -> ScatteringMedium {
    ScatteringMedium::new(256, 256, [ScatteringTerm::default()])
}

pub(crate) fn spawn_air(mut media: ResMut<Assets<ScatteringMedium>>, mut commands: Commands) {
    let (radius, position) = SPECK;
    let medium = media.add(vacuum());
    let atmosphere = Atmosphere { inner_radius: radius, outer_radius: 2.0 * radius, ground_albedo: Vec3::splat(0.1), medium };
    commands.spawn((Worn::default(), atmosphere, Transform::from_translation(position)));
}

/// An airless body gets a vacuum, because the atmosphere is also what casts the shadow of night.
pub(crate) fn fit_air(
    air: Single<(&mut Worn, &mut Atmosphere, &mut Transform)>,
    (mut media, mut darkness): (ResMut<Assets<ScatteringMedium>>, ResMut<Darkness>),
    (grounds, lights): (Query<&Ground>, Query<(&Sunlight, &Transform), Without<Worn>>),
    (system, origin, eye, days): (Res<CurrentSystem>, Res<SceneOrigin>, Res<Eye>, Res<Days>),
) {
    let (mut worn, mut atmosphere, mut transform) = air.into_inner();
    let (mut floor_m, mut thickness_m, mut wanted) = (f64::from(SPECK.0), f64::from(SPECK.0), None);
    (transform.translation, darkness.0) = (SPECK.1, 1.0);
    if let Some((body, radii @ ..FARTHEST_RADII)) = system.largest_from(&eye, *days) {
        transform.translation = origin.transform_of(&Place::new(body.frame), *days).translation;
        // Bevy treats the floor as solid, so it must lie under the dry ground.
        let ground = system.entity(body.member).and_then(|entity| grounds.get(entity).ok());
        let mut depth_m = ground.map_or(0.0, |it| -f64::from(it.source().height_range_m()[0]).min(0.0));
        thickness_m = 0.01 * body.radius_m;
        if let Some(mut air) = body.air {
            depth_m = if air.has_sea { 0.0 } else { depth_m };
            air.scale_height_m = air.scale_height_m.max(depth_m);
            (thickness_m, wanted) = (depth_m + TOP * air.scale_height_m, Some((air, depth_m)));

            let up = (origin.transform_of(&eye, *days).translation - transform.translation).normalize_or_zero();
            let sun = lights.iter().find(|(light, _)| light.0 == 0).map_or(0.0, |(_, it)| it.back().dot(up));
            let day = ((f64::from(sun) - TWILIGHT[0]) / (TWILIGHT[1] - TWILIGHT[0])).clamp(0.0, 1.0);
            let overhead = math::exp(((1.0 - radii) * body.radius_m / air.scale_height_m).min(0.0));
            darkness.0 = (1.0 / (1.0 + DAZZLE * f64::from(air.haze) * overhead * day * day * day)) as f32;
        }
        floor_m = body.radius_m - depth_m;
    }
    (atmosphere.inner_radius, atmosphere.outer_radius) = (floor_m as f32, (floor_m + thickness_m) as f32);
    if worn.0 != wanted {
        worn.0 = wanted;
        atmosphere.medium = media.add(wanted.map_or_else(vacuum, |(air, depth_m)| air.medium(depth_m)));
    }
}
