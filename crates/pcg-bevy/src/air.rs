//! Bevy's atmosphere, round whichever planet looks largest.

use bevy::light::Atmosphere;
use bevy::light::atmosphere::{Falloff, PhaseFunction, ScatteringMedium, ScatteringTerm};
use bevy::math::FloatPow;
use bevy::prelude::*;
use pcg_core::{Rgb, math};
use pcg_surface::Style;

use crate::error::Fallible;
use crate::frame::{Days, Place};
use crate::globe::Ground;
use crate::origin::{Eye, SceneOrigin};
use crate::settings::Lighting;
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
const DAZZLE: f32 = 5000.0;
/// The nits of ambient light to each lux of sunlight, under a `haze` of 1.
const AMBIENT: f32 = 0.16;
/// The sines of the sun's altitude between which night turns to day.
const TWILIGHT: [f32; 2] = [-0.15, 0.05];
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

    /// The light of the air above a height. Each sun is its lux and the sine of its altitude.
    fn skylight(
        &self,
        height_m: f64,
        suns: impl Iterator<Item = (f32, f32)>,
        full_lux: f32,
    ) -> Skylight {
        let day = |sine: f32| {
            ((sine - TWILIGHT[0]) / (TWILIGHT[1] - TWILIGHT[0])).clamp(0.0, 1.0).cubed()
        };
        let overhead = self.haze * math::exp(-height_m.max(0.0) / self.scale_height_m) as f32;
        let lux = overhead * suns.map(|(lux, sine)| lux * day(sine)).sum::<f32>();
        Skylight {
            darkness: 1.0 / (1.0 + DAZZLE * lux / full_lux.max(f32::MIN_POSITIVE)),
            // Half of it has come by way of the ground and the dust, and lost the sky's colour.
            ambient: AMBIENT * lux * self.color.midpoint(Vec3::ONE),
        }
    }

    /// Air whose floor lies `depth_m` under the height of 0, and which is as thick as ever above that.
    fn medium(&self, depth_m: f64) -> ScatteringMedium {
        let scale = self.scale_height_m / (depth_m + TOP * self.scale_height_m);
        let density =
            self.haze * (math::exp(depth_m / self.scale_height_m) / self.scale_height_m) as f32;
        let term = |depth: Vec3, phase| ScatteringTerm {
            absorption: Vec3::ZERO,
            scattering: density * depth,
            falloff: Falloff::Exponential { scale: scale as f32 },
            phase,
        };
        let dust = term(Vec3::splat(DUST_DEPTH), PhaseFunction::Mie { asymmetry: 0.8 });
        ScatteringMedium::new(
            256,
            256,
            [term(GAS_DEPTH * self.color, PhaseFunction::Rayleigh), dust],
        )
    }
}

/// What sunlit air over the viewer does.
#[derive(Resource)]
pub(crate) struct Skylight {
    /// The share of the night sky that shows through it.
    pub darkness: f32,
    /// The ambient light that it gives, in nits.
    pub ambient: Vec3,
}

impl Default for Skylight {
    fn default() -> Self {
        Self { darkness: 1.0, ambient: Vec3::ZERO }
    }
}

/// Marks the plugin's atmosphere, and holds the air and the depth that its medium was made for.
#[derive(Component, Default)]
pub(crate) struct Worn(Option<(Air, f64)>);

fn vacuum() -> ScatteringMedium {
    ScatteringMedium::new(256, 256, [ScatteringTerm::default()])
}

pub(crate) fn spawn_air(mut media: ResMut<Assets<ScatteringMedium>>, mut commands: Commands) {
    let (radius, position) = SPECK;
    let medium = media.add(vacuum());
    let atmosphere = Atmosphere {
        inner_radius: radius,
        outer_radius: 2.0 * radius,
        ground_albedo: Vec3::splat(0.1),
        medium,
    };
    commands.spawn((Worn::default(), atmosphere, Transform::from_translation(position)));
}

type Suns<'w, 's> =
    Query<'w, 's, (&'static DirectionalLight, &'static Transform), (With<Sunlight>, Without<Worn>)>;

/// An airless body gets a vacuum, because the atmosphere is also what casts the shadow of night.
pub(crate) fn fit_air(
    air: Single<(&mut Worn, &mut Atmosphere, &mut Transform)>,
    (mut media, mut skylight): (ResMut<Assets<ScatteringMedium>>, ResMut<Skylight>),
    (grounds, lights): (Query<&Ground>, Suns),
    (system, lighting): (Res<CurrentSystem>, Res<Lighting>),
    (origin, eye, days): (Res<SceneOrigin>, Res<Eye>, Res<Days>),
) {
    let (mut worn, mut atmosphere, mut transform) = air.into_inner();
    let (mut floor_m, mut thickness_m, mut wanted) = (f64::from(SPECK.0), f64::from(SPECK.0), None);
    (transform.translation, *skylight) = (SPECK.1, default());
    if let Some((body, radii @ ..FARTHEST_RADII)) = system.largest_from(&eye, *days) {
        transform.translation = origin.transform_of(&Place::new(body.frame), *days).translation;
        // Bevy treats the floor as solid, so it must lie under the dry ground.
        let ground = system.entity(body.member).and_then(|entity| grounds.get(entity).ok());
        let mut depth_m =
            ground.map_or(0.0, |it| -f64::from(it.source().height_range_m()[0]).min(0.0));
        thickness_m = 0.01 * body.radius_m;
        if let Some(mut air) = body.air {
            depth_m = if air.has_sea { 0.0 } else { depth_m };
            air.scale_height_m = air.scale_height_m.max(depth_m);
            (thickness_m, wanted) = (depth_m + TOP * air.scale_height_m, Some((air, depth_m)));

            let up = (origin.transform_of(&eye, *days).translation - transform.translation)
                .normalize_or_zero();
            let suns = lights.iter().map(|(light, it)| (light.illuminance, it.back().dot(up)));
            *skylight = air.skylight((radii - 1.0) * body.radius_m, suns, lighting.sunlight_lux);
        }
        floor_m = body.radius_m - depth_m;
    }
    (atmosphere.inner_radius, atmosphere.outer_radius) =
        (floor_m as f32, (floor_m + thickness_m) as f32);
    if worn.0 != wanted {
        worn.0 = wanted;
        atmosphere.medium =
            media.add(wanted.map_or_else(vacuum, |(air, depth_m)| air.medium(depth_m)));
    }
}
