//! What lies between a viewer and the edge of the galaxy: dust, and stars too many to count.

use std::sync::OnceLock;

use pcg_core::{Seed, SeldomSort, math};
use pcg_noise::{Basis, Noise};

use super::Part;
use super::cloud::Cloud;
use super::rows::TurbulenceRow;

/// A component's parts, and what it adds to a sky.
#[derive(Debug)]
pub(super) struct Component {
    /// The smooth ones, and then the clumps.
    pub parts: Vec<Part>,
    pub smooth_count: usize,
    /// Its share of the stars.
    pub share: f64,
    pub extinction_mag_per_kly: f64,
    pub cloud: OnceLock<Cloud>,
}

impl Component {
    /// Its clouds, each with its share of the component and its population.
    pub fn clouds(&self) -> impl Iterator<Item = (Cloud, f64, usize)> {
        let (smooth, clumps) = self.parts.split_at(self.smooth_count);
        let share: f64 = smooth.iter().map(|part| part.share).sum();
        let smooth = (share > 0.0).then(|| (self.smooth().clone(), share, smooth[0].population));
        let clumps = clumps.iter().filter(|clump| clump.share > 0.0);
        smooth.into_iter().chain(clumps.map(|it| (Cloud::of_clump(it), it.share, it.population)))
    }

    fn smooth(&self) -> &Cloud {
        self.cloud.get_or_init(|| Cloud::of_parts(&self.parts[..self.smooth_count]))
    }

    /// The magnitudes lost in a column of 1.
    pub fn opacity(&self) -> f64 {
        const SAMPLES: u64 = 511;
        let parts = self.parts[..self.smooth_count].iter().cycle();
        let density =
            |(number, part): (u64, &Part)| self.smooth().density_at(part.position(number));
        let mut densities: Vec<f64> = (1..=SAMPLES).zip(parts).map(density).collect();
        densities.seldom_sort_by(f64::total_cmp);
        let median = densities[densities.len() / 2];
        if median > 0.0 { self.extinction_mag_per_kly / 1000.0 / median } else { 0.0 }
    }
}

/// Gathers dust into wisps, and keeps its mean amount.
#[derive(Debug)]
pub(crate) struct Turbulence {
    noise: Noise,
    steepness: f32,
    scale: f32,
}

impl Turbulence {
    const OCTAVES: u32 = 8;
    const SAMPLES: u32 = 16_384;

    pub(super) fn new(row: &TurbulenceRow, seed: Seed) -> Option<Self> {
        let builder = Noise::builder(Basis::Simplex).frequency(1.0 / row.scale_ly);
        // The warp draws round clouds out into strands.
        let builder = builder.warp(0.3 * row.scale_ly, 1.4 / row.scale_ly);
        let noise = builder.octaves(Self::OCTAVES).gain(row.roughness).build(seed).ok()?;
        let along =
            |step: f64| (0..Self::SAMPLES).map(move |at| f64::from(at) * step * row.scale_ly);
        let [x, y, z]: [Vec<f64>; 3] = [0.7549, 0.5698, 1.3247].map(|step| along(step).collect());
        let mut values = vec![0.0; x.len()];
        noise.fill3(&x, &y, &z, &mut values);
        let mean = |of: &dyn Fn(f32) -> f32| {
            values.iter().map(|&value| f64::from(of(value))).sum::<f64>() / f64::from(Self::SAMPLES)
        };
        let steepness = (row.strength / mean(&|value| value * value).sqrt()) as f32;
        let scale = (1.0 / mean(&|value| nearly_exp(steepness * value))) as f32;
        Some(Self { noise, steepness, scale })
    }

    /// What the dust is multiplied by at each point, without detail finer than `spacing_ly`.
    pub fn fill(&self, [x, y, z]: [&[f64]; 3], spacing_ly: f64, factors: &mut [f32]) {
        self.noise.fill3_spaced(x, y, z, spacing_ly, factors);
        for factor in factors {
            *factor = self.scale * nearly_exp(self.steepness * *factor);
        }
    }
}

/// (1 + x / 32)^32, which vectorises and is the same on every platform.
#[inline(always)]
pub(crate) fn nearly_exp(x: f32) -> f32 {
    (0..5).fold((1.0 + x / 32.0).max(0.0), |power, _| power * power)
}

/// The distances at which lines of sight are cut into shells, which thicken outward.
pub(crate) fn shell_edges<const EDGES: usize>(near_ly: f64, far_ly: f64) -> [f64; EDGES] {
    const DEPTH: f64 = 3000.0;
    let first_ly = near_ly.max(far_ly / DEPTH);
    std::array::from_fn(|at| match at {
        0 => near_ly,
        _ => first_ly * math::pow(far_ly / first_ly, at as f64 / (EDGES - 1) as f64),
    })
}
