//! Octaves of noise from a province down to a footstep, sampled once and summed in many ways.

use pcg_core::{RandomBits, Seed, math};
use pcg_noise::{Basis, Noise};

use super::block::Block;
use crate::lanes::{LANES, Lanes, ZERO, vectorized};

/// Not 2, so that the octaves' lattices never line up.
const LACUNARITY: f64 = 2.13;

/// The widest octave's cells to the radian.
const FIRST_FREQUENCY: f64 = 4.2;

/// No octave has cells narrower than this.
const FINEST_M: f64 = 0.4;

pub(super) const IN_RANGE: &str = "the limits of the settings keep frequencies in range";

pub(super) struct Spectrum {
    noise: Noise,
    seed: Seed,
    /// The width of each octave's cells.
    widths_m: Vec<f32>,
}

/// The octaves that show at one spacing, at a block of points. Each has a deviation of about 0.35.
pub(super) struct Octaves {
    values: Vec<Lanes>,
    shares: Vec<f32>,
    widths_m: Vec<f32>,
}

/// Weights for a run of octaves.
pub(super) struct Band {
    first: usize,
    weights: Vec<f32>,
}

impl Spectrum {
    pub fn new(seed: Seed, radius_m: f64) -> Self {
        let widths =
            std::iter::successors(Some(radius_m / FIRST_FREQUENCY), |last| Some(last / LACUNARITY));
        let widths_m: Vec<f32> =
            widths.take_while(|&width| width >= FINEST_M).map(|width| width as f32).collect();
        let settings =
            Noise::builder(Basis::Simplex).frequency(FIRST_FREQUENCY).lacunarity(LACUNARITY);
        let noise = settings.octaves(widths_m.len() as u32).build(seed).expect(IN_RANGE);
        Self { noise, seed, widths_m }
    }

    /// The octaves no wider than `widest_m` and no narrower than `finest_m`, weighted by their widths.
    ///
    /// The name picks each octave's sign, so that bands of the same octaves look unrelated.
    pub fn weighted(
        &self,
        name: &str,
        [widest_m, finest_m]: [f64; 2],
        weight: impl Fn(f64) -> f64,
    ) -> Band {
        let first = self.widths_m.iter().take_while(|&&width| f64::from(width) > widest_m).count();
        let widths = self.widths_m[first..].iter().map(|&width| f64::from(width));
        let mut signs = self.seed.child(name).stream();
        let signed = |width: f64| {
            weight(width) as f32 * if signs.next_bits() >> 63 == 0 { 1.0 } else { -1.0 }
        };
        Band { first, weights: widths.take_while(|&width| width >= finest_m).map(signed).collect() }
    }

    /// A band whose widest octave has a weight of 1. The higher its `smoothness`, the weaker the rest.
    pub fn band(&self, name: &str, widths_m: [f64; 2], smoothness: f64) -> Band {
        let widest =
            self.widths_m.iter().map(|&width| f64::from(width)).find(|&width| width <= widths_m[0]);
        self.weighted(name, widths_m, |width| {
            math::pow(width / widest.unwrap_or(width), smoothness)
        })
    }

    /// Room for the octaves of blocks that are spaced as this one is.
    pub fn octaves(&self, block: &Block) -> Octaves {
        let shares: Vec<f32> = self
            .widths_m
            .iter()
            .map(|&width| block.shows(width))
            .take_while(|&share| share > 0.0)
            .collect();
        Octaves { values: vec![ZERO; shares.len()], shares, widths_m: self.widths_m.clone() }
    }

    pub fn sample(&self, Block { exact: [x, y, z], .. }: &Block, octaves: &mut Octaves) {
        self.noise.fill3_octaves(x, y, z, octaves.values.as_flattened_mut());
    }
}

impl Band {
    /// The weight of its widest octave, or 1 if it has none.
    pub fn first_weight(&self) -> f32 {
        self.weights.first().copied().unwrap_or(1.0)
    }
}

impl Octaves {
    /// The number of the widest octave that is no wider than `width_m`.
    pub fn first_within(&self, width_m: f32) -> usize {
        self.widths_m.partition_point(|&width| width > width_m)
    }

    /// The widest octave that is no wider than `width_m`, with a little of the next two.
    pub fn near(&self, width_m: f32) -> Lanes {
        self.shaped_sum(
            self.first_within(width_m),
            &[1.0, 0.5, 0.25],
            #[inline(always)]
            |value, weight| value * weight,
        )
    }

    /// Whether any of a band's octaves shows. If none does, its sum is 0.
    pub fn shows(&self, band: &Band) -> bool {
        band.first < self.values.len()
    }

    pub fn sum(&self, band: &Band) -> Lanes {
        self.shaped_sum(
            band.first,
            &band.weights,
            #[inline(always)]
            |value, weight| value * weight,
        )
    }

    /// Rounded crests where the octaves are zero, with a mean of about 0.
    pub fn ridged_sum(&self, band: &Band) -> Lanes {
        self.shaped_sum(
            band.first,
            &band.weights,
            #[inline(always)]
            |value, weight| (0.31 - (value * value + 0.004).sqrt()) * 1.7 * weight.abs(),
        )
    }

    #[inline(never)]
    fn shaped_sum(&self, first: usize, weights: &[f32], term: impl Fn(f32, f32) -> f32) -> Lanes {
        if first >= self.values.len() {
            return ZERO;
        }
        let shown = self.values.iter().zip(&self.shares).skip(first);
        vectorized(
            #[inline(always)]
            move || {
                // With its length known, the sum stays in registers.
                let mut sum = ZERO;
                for ((values, share), weight) in shown.zip(weights) {
                    for i in 0..LANES {
                        sum[i] += term(values[i], weight * share);
                    }
                }
                sum
            },
        )
    }
}

/// Octaves of their own, for the shapes of continents. They are never left out.
pub(super) struct Broad {
    noise: Noise,
    total_weight: f32,
    finest_frequency: f64,
}

impl Broad {
    pub fn new(seed: Seed, frequency: f64, count: u32, gain: f64) -> Self {
        let settings = Noise::builder(Basis::Simplex).frequency(frequency).octaves(count);
        let noise = settings.lacunarity(LACUNARITY).gain(gain).build(seed).expect(IN_RANGE);
        Self {
            noise,
            total_weight: (0..count).fold(0.0, |sum, _| 1.0 + sum * gain) as f32,
            finest_frequency: (1..count).fold(frequency, |last, _| last * LACUNARITY),
        }
    }

    pub fn finest_frequency(&self) -> f64 {
        self.finest_frequency
    }

    /// The sum, of which the first octave has a weight of 1.
    pub fn sum(&self, [x, y, z]: [&[f64; LANES]; 3]) -> Lanes {
        let mut mean = [0.0; LANES];
        self.noise.fill3(x, y, z, &mut mean);
        mean.iter_mut().for_each(|mean| *mean *= self.total_weight);
        mean
    }
}
