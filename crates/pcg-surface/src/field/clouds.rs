//! The cloud layer: fronts wound round cyclones, breaking up into small puffs.

use pcg_core::{Draw, Seed};

use super::Weather;
use super::lanes::{
    Lanes, Points, Triple, ZERO, at, direction_at, ease, lanes, max, mix, moved, spun, square,
    unit, update, wave,
};
use super::octaves::Octaves;
use super::ramp::Ramp;
use super::scatter::Scatter;
use super::storm::{Bounds, Storm};
use super::survey::{Survey, quantile};
use crate::Style;

/// The smooth part of the clouds:
///
/// - 0 to 2: where the puffs were blown from
/// - 3: the density, less the puffs and the cyclones' eyes
/// - 4: the nearness to an eye
type Fronts = [Lanes; 5];

pub(crate) struct Clouds {
    cyclones: Vec<Storm>,
    eddies: [Scatter; 3],
    fronts: Octaves,
    puffs: Octaves,
    ramp: Ramp,
    swirl: f32,
    streaks: f32,
    opacity: f32,
    /// There is cloud wherever the density is above this.
    threshold: f32,
    /// The density at which the colours start. An overcast sky still needs all of them.
    darkest: f32,
}

impl Clouds {
    pub fn new(seed: Seed, Style { values, colors, .. }: &Style, survey: &Survey) -> Self {
        let cyclone = |index: u64| {
            let mut stream = seed.derive("cyclone", index).stream();
            // They spin opposite ways in the two hemispheres.
            let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let y = stream.uniform(0.25, 0.88);
            Storm {
                centre: direction_at(y * side, &mut stream),
                radius: (stream.uniform(0.04, 0.18) + 0.28 * y) as f32,
                aspect: 1.15,
                turns: (stream.uniform(0.8, 1.5) * values.cloud_swirl * -side) as f32,
            }
        };
        let mut clouds = Self {
            cyclones: (0..values.storms as u64).map(cyclone).collect(),
            eddies: [(0, 1.3), (1, 2.7), (2, 6.1)]
                .map(|(at, frequency)| Scatter::new(seed.derive("eddies", at), frequency)),
            fronts: Octaves::new(seed.child("fronts"), 1.4, 4, 0.66),
            puffs: Octaves::new(seed.child("puffs"), 26.0, 7, 0.8),
            ramp: Ramp::new(&colors.clouds),
            swirl: values.cloud_swirl as f32,
            streaks: values.cloud_streaks as f32,
            opacity: values.cloud_opacity as f32,
            threshold: 0.0,
            darkest: 0.0,
        };
        let [densities] = survey.sample(|points| {
            let weather = Weather::default();
            [clouds.density(points, &clouds.fronts(points, weather), weather)]
        });
        let overcast = ease(0.85, 1.0, values.clouds as f32) * 0.5;
        clouds.threshold = quantile(&densities, 1.0 - values.clouds) - overcast;
        clouds.darkest = max(clouds.threshold, quantile(&densities, 0.2));
        clouds
    }

    fn fronts(&self, points: &Points, weather: Weather) -> Fronts {
        let (streaks, up) = (self.streaks, &points.unit);
        let start = lanes!(3, |i| spun(at(up, i), -weather.drift));
        let (mut wound, mut stormy, mut bounds) = (start, ZERO, Bounds::of(&start));
        for cyclone in &self.cyclones {
            if let Some(nearness) = cyclone.twist(&mut wound, &mut bounds) {
                stormy = lanes!(|i| max(stormy[i], nearness[i]));
            }
        }
        for eddies in &self.eddies {
            wound = eddies.swirl(&wound, self.swirl * 0.3);
        }
        // Trade winds and westerlies slant the fronts opposite ways.
        let slant = 0.035 + 0.06 * streaks + 0.015 * weather.sway;
        let slanted = lanes!(3, |i| spun(at(&wound, i), slant * wave(0.25 + wound[1][i] * 0.8)));
        let stretch = [1.0 - 0.6 * streaks, 1.45 + 0.9 * streaks].map(f64::from);
        let fronts =
            self.fronts.sum(&points.placed(&slanted, stretch, weather.age), points.spacing);
        lanes!(5, |i| {
            let belts = 0.13 * wave(0.25 + wound[1][i].abs() * 1.2);
            let share = 0.22 + 0.78 * streaks;
            let [x, y, z] = moved(at(&start, i), moved(at(&wound, i), at(&start, i), -1.0), share);
            [x, y, z, fronts[i] + belts + 0.35 * stormy[i], stormy[i]]
        })
    }

    fn density(&self, points: &Points, fronts: &Fronts, weather: Weather) -> Lanes {
        let ([loose @ .., broad, stormy], streaks) = (fronts, self.streaks);
        let puffs = self.puffs.sum(
            &points.placed(
                loose,
                [1.0 - 0.65 * streaks, 1.0 + 0.5 * streaks].map(f64::from),
                weather.age,
            ),
            points.spacing,
        );
        lanes!(|i| broad[i] - 0.8 * ease(0.96, 1.0, stormy[i]) + puffs[i] * mix(0.3, 0.07, streaks))
    }

    /// The colour, and the opacity from 0 to 1.
    pub fn sample(&self, points: &Points, weather: Weather) -> (Triple, Lanes) {
        self.paint(points, &self.fronts(points, weather), weather)
    }

    /// What can be blended between points, and then given to [`sample_blended`](Self::sample_blended).
    pub fn smooth_part(&self, points: &Points, weather: Weather) -> Fronts {
        let mut fronts = self.fronts(points, weather);
        // The nearness comes to a point in an eye, which blending would blunt.
        update!(&mut fronts[4], |stormy, i| stormy[i] = square(1.0 - stormy[i]));
        fronts
    }

    pub fn sample_blended(
        &self,
        points: &Points,
        smooth: &mut Fronts,
        weather: Weather,
    ) -> (Triple, Lanes) {
        update!(&mut smooth[4], |stormy, i| stormy[i] = 1.0 - max(stormy[i], 0.0).sqrt());
        self.paint(points, smooth, weather)
    }

    fn paint(&self, points: &Points, fronts: &Fronts, weather: Weather) -> (Triple, Lanes) {
        let density = self.density(points, fronts, weather);
        let (threshold, opacity) = (self.threshold, self.opacity);
        let [thickness, alpha] = &lanes!(2, |i| {
            let excess = density[i] - threshold;
            let alpha = 0.25 * ease(-0.3, 0.2, excess)
                + 0.75 * (1.0 - square(1.0 - unit((excess + 0.05) * 1.1)));
            [unit(0.2 + (density[i] - self.darkest) * 0.85), alpha * opacity]
        });
        (self.ramp.sample(thickness), *alpha)
    }
}
