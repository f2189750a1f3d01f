//! The cloud tops of a giant: bands carried by jets and eddies, and oval storms.

use pcg_core::{Draw, Seed, math};
use pcg_terrain::Chart;

use super::heat::Heat;
use super::lanes::{
    LANES, Lanes, Points, Positions, Triple, ZERO, at, cross, direction_at, ease, lanes, max, min,
    mix, moved, nearest, normalized, placed, put, raise, scaled, spun, unit, update, wave, whole,
};
use super::octaves::Octaves;
use super::ramp::Ramp;
use super::storm::{Bounds, Storm};
use super::{Texels, Weather};
use crate::Style;

/// The entries in a table by latitude.
const ROWS: usize = 1024;

/// How many steps a point is traced back along the wind.
const STEPS: usize = 7;

/// The distance over which the eddies' slope is measured, in radians.
const NUDGE: f32 = 0.002;

/// The width of a face of a chart of the winds, which gives the smallest eddies five cells each.
const CHART_CELLS: i64 = 256;

/// A function of Y, the sine of the latitude.
struct Profile(Vec<f32>);

impl Profile {
    fn new(value: impl Fn(f64) -> f64) -> Self {
        let latitude = |row: usize| math::asin(2.0 * row as f64 / ROWS as f64 - 1.0);
        Self(
            (0..=ROWS)
                .map(|row| value(latitude(row) / std::f64::consts::PI + 0.5) as f32)
                .collect(),
        )
    }

    fn sample(&self, y: &Lanes) -> Lanes {
        let table: &[f32; ROWS + 1] = self.0.first_chunk().expect("it has both ends of each row");
        lanes!(|i| {
            let place = unit(y[i] * 0.5 + 0.5) * ROWS as f32;
            let row = min(
                if nearest(place) > place { nearest(place) - 1.0 } else { nearest(place) },
                (ROWS - 1) as f32,
            );
            let first = whole(row) as usize % ROWS;
            mix(table[first], table[first + 1], place - row)
        })
    }
}

pub(crate) struct Giant {
    tones: Profile,
    jets: Profile,
    /// How rough the wind is, from 0 to 1.
    unrest: Profile,
    great_storm: Option<Storm>,
    ovals: Vec<(Storm, f32)>,
    eddies: Octaves,
    gusts: Octaves,
    wisps: Octaves,
    turbulence: f32,
    contrast: f32,
    brightness: f32,
    ramps: [Ramp; 3],
    heat: Option<Heat>,
}

/// What the storms do to a block of points.
struct Stirred {
    /// Where they brought each point's cloud from.
    from: Triple,
    /// The nearness to the eye of the great storm and of an oval, and that oval's tone.
    great: Lanes,
    ovals: Lanes,
    oval_tone: Lanes,
}

/// Each band's southern edge, from 0 at the south pole to 1 at the north, and its tone.
fn bands(seed: Seed, count: usize) -> Vec<(f64, f64)> {
    let band = |index: usize| {
        let mut stream = seed.derive("band", index as u64).stream();
        let edge = (index as f64 + stream.uniform(-0.36, 0.36)) / count as f64;
        // Belts and zones alternate, and differ most near the equator.
        let strength = stream.uniform(0.3, 1.0) * (1.15 - 1.5 * (edge - 0.5).abs());
        (edge, if index.is_multiple_of(2) { strength } else { -strength })
    };
    (0..count).map(band).collect()
}

impl Giant {
    pub fn new(seed: Seed, style: &Style) -> Self {
        let Style { values, colors, .. } = style;
        let count = values.bands as usize;
        let (bands, width) = (bands(seed, count), 1.0 / count as f64);
        let near_edges = |place: f64, reach: f64, weight: &dyn Fn(f64) -> f64| -> f64 {
            let bell = |edge: f64| math::exp(-((place - edge) * (place - edge)) / (reach * reach));
            bands[1..].iter().map(|&(edge, tone)| bell(edge) * weight(tone)).sum()
        };
        let mut stream = seed.child("stripes").stream();
        let phases = [(); 4].map(|()| stream.unit());
        let stripes = |place: f64| -> f64 {
            let stripe = |(rate, phase): (f64, f64)| wave((place / width * rate + phase) as f32);
            f64::from([0.21, 1.37, 2.23, 3.7].into_iter().zip(phases).map(stripe).sum::<f32>())
        };
        let tones = Profile::new(|place| {
            0.11 * stripes(place)
                + bands[1..].iter().fold(bands[0].1, |tone, &(edge, next)| {
                    let softness = width * (0.14 + 0.4 * (1.0 - next.abs()).max(0.0));
                    math::lerp(
                        tone,
                        next,
                        ease(-1.0, 1.0, ((place - edge) / softness) as f32).into(),
                    )
                })
        });
        let mut stream = seed.child("great storm").stream();
        let y = stream.uniform(0.2, 0.45) * if stream.chance(0.5) { 1.0 } else { -1.0 };
        let great_storm = (values.great_storm > 0.02).then(|| Storm {
            // On the side that a preview shows by day.
            centre: normalized([stream.uniform(-0.8, 0.1) as f32, y as f32, 0.85]),
            radius: values.great_storm as f32 * 2.0,
            aspect: 1.55,
            turns: 1.6,
        });
        let oval = |index: u64| {
            // Ovals come in strings along a few latitudes.
            let y = seed.derive("string", index / 4).stream().uniform(-0.85, 0.85);
            let mut stream = seed.derive("oval", index).stream();
            let storm = Storm {
                centre: direction_at(y + stream.uniform(-0.02, 0.02), &mut stream),
                radius: stream.uniform(0.03, 0.085) as f32,
                aspect: stream.uniform(1.2, 1.7) as f32,
                turns: 1.2f32.copysign(y as f32),
            };
            (storm, if stream.chance(0.75) { 1.0 } else { 0.05 })
        };
        Self {
            tones,
            jets: Profile::new(|place| near_edges(place, width * 0.45, &f64::signum)),
            unrest: Profile::new(|place| {
                let polar = f64::from(ease(0.22, 0.4, (place - 0.5).abs() as f32));
                (0.12 + near_edges(place, width * 0.4, &f64::abs) + 0.6 * polar).min(1.0)
            }),
            great_storm,
            ovals: (0..values.storms as u64).map(oval).collect(),
            eddies: Octaves::new(seed.child("eddies"), 5.5, 3, 0.3),
            gusts: Octaves::new(seed.child("gusts"), 1.4, 2, 0.5),
            wisps: Octaves::new(seed.child("wisps"), 1.6, 7, 0.74),
            turbulence: values.turbulence as f32,
            contrast: values.band_contrast as f32,
            brightness: 1.0 - values.thermal.band_shade as f32,
            ramps: [&colors.bands, &colors.poles, &colors.storm]
                .map(|ramp| Ramp::turned(ramp, values.hue_deg)),
            heat: Heat::new(style),
        }
    }

    /// The eddies' three parts, and the jets. Eddies are the curl of a noise, which stirs the bands
    /// without bunching them up.
    fn winds(&self, directions: &Triple, count: usize, weather: Weather) -> [Lanes; 4] {
        let (mut nudged, shift) = (Positions { axes: [[0.0; LANES]; 3], count }, weather.age * 0.3);
        let stream = |way: [f32; 3]| {
            update!(&mut nudged.axes, |axes, i| {
                put(axes, i, placed(moved(at(directions, i), way, NUDGE), [1.0, 1.35], shift));
            });
            self.eddies.sum(&nudged, 0.0)
        };
        let [here, x, y, z] =
            &[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(stream);
        let jets = self.jets.sample(&directions[1]);
        lanes!(4, |i| {
            let [x, y, z] =
                cross(at(directions, i), [x[i] - here[i], y[i] - here[i], z[i] - here[i]]);
            [x, y, z, jets[i]]
        })
    }

    /// The winds of the whole planet, which are far quicker to read than to work out.
    pub fn chart(&self, weather: Weather) -> Chart {
        Chart::new(CHART_CELLS, &|directions| self.winds(directions, LANES, weather))
    }

    /// Traces each point's cloud back to where the wind brought it from.
    fn trace(
        &self,
        points: &Points,
        stirred: &mut Stirred,
        weather: Weather,
        chart: Option<&Chart>,
    ) {
        let Stirred { from, great, ovals, .. } = stirred;
        let gusts = self.gusts.sum(&points.placed(from, [1.0, 2.5], weather.age), 0.0);
        let unrest = self.unrest.sample(&from[1]);
        let pace = self.turbulence * 0.0015 / NUDGE;
        let pace = lanes!(|i| {
            let calm = 0.8 * ease(0.2, 0.6, max(great[i], ovals[i]));
            pace * unrest[i] * unit(0.65 + 1.3 * gusts[i]) * (1.0 - calm)
        });
        let shear = 0.0042 + 0.001 * weather.sway;
        let (mut reader, mut winds) = (chart.map(Chart::reader), [ZERO; 4]);
        for _ in 0..STEPS {
            match &mut reader {
                Some(reader) => reader.read(from, &mut winds),
                None => winds = self.winds(from, points.exact.count, weather),
            }
            let [eddies @ .., jets] = &winds;
            update!(from, |from, i| {
                let blown = moved(at(from, i), at(eddies, i), pace[i]);
                put(from, i, normalized(spun(blown, jets[i] * shear)));
            });
        }
    }

    fn stir(&self, points: &Points, weather: Weather) -> Stirred {
        let mut stirred = Stirred { from: [ZERO; 3], great: ZERO, ovals: ZERO, oval_tone: ZERO };
        update!(&mut stirred.from, |from, i| put(
            from,
            i,
            normalized(spun(at(&points.unit, i), -weather.drift))
        ));
        let bounds = &mut Bounds::of(&stirred.from);
        if let Some(great) =
            self.great_storm.as_ref().and_then(|storm| storm.twist(&mut stirred.from, bounds))
        {
            stirred.great = great;
        }
        for &(ref storm, tone) in &self.ovals {
            if let Some(nearness) = storm.twist(&mut stirred.from, bounds) {
                update!(&mut stirred, |stirred, i| {
                    let Stirred { ovals, oval_tone, .. } = stirred;
                    oval_tone[i] = if nearness[i] > ovals[i] { tone } else { oval_tone[i] } + 0.0;
                    raise(&mut ovals[i], nearness[i]);
                });
            }
        }
        stirred
    }

    /// The winds are read from `chart` if there is one, which must be for the same weather.
    pub fn texels(&self, points: &Points, weather: Weather, chart: Option<&Chart>) -> Texels {
        let mut stirred = self.stir(points, weather);
        self.trace(points, &mut stirred, weather, chart);
        let Stirred { from, great, ovals, oval_tone } = &stirred;
        let bands = self.tones.sample(&from[1]);
        let wisps = self.wisps.sum(&points.placed(from, [1.0, 7.0], 0.0), points.spacing * 3.0);

        let (contrast, y) = (self.contrast, &from[1]);
        let [tone, polar, storm_tone, storm] = &lanes!(4, |i| {
            let tone = 0.55 + contrast * (0.4 * bands[i] + 0.24 * wisps[i]);
            let collar = ease(0.3, 0.5, ovals[i]) * 0.18 * contrast * (oval_tone[i] - 0.5) * 2.0;
            let tone =
                mix(tone - collar, oval_tone[i] + 0.1 * wisps[i], ease(0.5, 0.68, ovals[i]) * 0.85);
            let polar = ease(0.68, 1.0, y[i].abs() + 0.05 * wisps[i]) * 0.8;
            let depth = great[i] + 0.05 * wisps[i];
            [tone, polar, (depth - 0.42) * 2.4 + 0.2 * wisps[i], ease(0.36, 0.46, depth) * 0.95]
        });
        let [band_colors, pole_colors, storm_colors] = &self.ramps;
        let mut color = band_colors.sample(tone);
        pole_colors.paint(&mut color, tone, polar);
        storm_colors.paint(&mut color, storm_tone, storm);
        let brightness = self.brightness;
        update!(&mut color, |color, i| put(
            color,
            i,
            scaled(at(color, i), (1.0 + 0.03 * wisps[i]) * brightness)
        ));
        let height = lanes!(|i| unit(tone[i]) - 0.5);
        let emission = self.heat.as_ref().map_or([ZERO; 3], |heat| {
            heat.light(&points.unit, &lanes!(|i| mix(tone[i], 1.0 - storm_tone[i], storm[i])))
        });
        Texels { color, emission, roughness: [1.0; LANES], height, level: height }
    }
}
