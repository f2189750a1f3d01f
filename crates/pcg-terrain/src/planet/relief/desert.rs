//! Dunes and mesas.

use pcg_core::{Draw, Seed, math};

use super::craters::rounded_max;
use crate::lanes;
use crate::lanes::{Lanes, ZERO, any, ease, max, min, square, unit};
use crate::planet::block::{Block, any_direction, split};
use crate::planet::spectrum::{Band, Octaves, Spectrum};
use crate::planet::{Landforms, Settings};
use crate::vector::{self, Vector};

/// Dunes of one size that face one wind.
struct Dunes {
    /// A point's product with this counts the crests.
    downwind: Vector,
    spacing_m: f32,
    height_m: f32,
    /// The share of each that is its windward slope.
    windward: f32,
    bends: Band,
}

pub(super) struct Desert {
    /// For each size, two winds, and the noise that says which of them blows harder.
    dunes: Vec<([Dunes; 2], Band)>,
    /// The mesas' outlines, and the country where they stand.
    mesas: Option<[Band; 2]>,
    mesa_level: f32,
    landforms: Landforms,
}

impl Desert {
    pub fn new(seed: Seed, settings: &Settings, spectrum: &Spectrum) -> Self {
        let (landforms, strength) = (&settings.landforms, settings.geography.dunes);
        let size = |([spacing, height], at): ([f64; 2], u64)| {
            let mut stream = seed.derive("dunes", at).stream();
            let axes = any_direction(&mut stream).axes();
            let winds = [0.0, stream.uniform(0.35, 0.6)].map(|veer: f64| {
                let spacing_m = spacing * landforms.dune_spacing_m * (1.0 - 0.4 * veer);
                let (name, wind) =
                    (format!("bends {at} {veer}"), crate::direction::walk(&axes, veer, 0.0));
                Dunes {
                    downwind: vector::times(wind, settings.radius_m() / spacing_m),
                    spacing_m: spacing_m as f32,
                    height_m: (height * landforms.dune_height * spacing_m * strength.sqrt()) as f32,
                    windward: landforms.dune_windward as f32,
                    bends: spectrum.weighted(&name, [14.0 * spacing_m, 0.8 * spacing_m], |width| {
                        landforms.dune_bends * math::pow(width / spacing_m, 0.95)
                    }),
                }
            });
            let spacing_m = spacing * landforms.dune_spacing_m;
            (winds, spectrum.band("winds", [7.0 * spacing_m, 1.5 * spacing_m], 0.5))
        };
        // Each size's spacing in units of `dune_spacing_m`, and its share of `dune_height`.
        let sizes = [
            [landforms.great_dune_spacing, landforms.great_dune_height],
            [1.0, 1.0],
            [landforms.ripple_spacing, landforms.ripple_height],
        ];
        let has_dunes = strength > 0.0 && landforms.sand_seas > 0.0;
        let width_m = landforms.mesa_widths * landforms.mesa_height_m;
        let bands = || {
            [
                spectrum.band("mesas", [width_m, width_m / 400.0], landforms.mesa_smoothness),
                spectrum.band("mesa country", [40.0 * width_m, 3.0 * width_m], 0.4),
            ]
        };
        Self {
            dunes: sizes.into_iter().zip(0..).filter(|_| has_dunes).map(size).collect(),
            mesas: (landforms.mesas > 0.0).then(bands),
            mesa_level: -0.5 * math::normal_quantile(landforms.mesas.clamp(1e-3, 0.999)) as f32,
            landforms: landforms.clone(),
        }
    }

    pub fn has_dunes(&self) -> bool {
        !self.dunes.is_empty()
    }

    /// Whether any dunes or mesas are large enough to show.
    pub fn shows(&self, block: &Block) -> bool {
        let mesa_m = (self.landforms.mesa_widths * self.landforms.mesa_height_m) as f32;
        let dunes = self.dunes.first().map(|(winds, _)| 0.6 * winds[1].spacing_m);
        let mesas = self.mesas.as_ref().map(|_| 0.5 * mesa_m);
        dunes.into_iter().chain(mesas).any(|width_m| block.shows(width_m) > 0.0)
    }

    /// The height of the dunes where there is `sand`, and a tone from -1 in troughs to 1 on crests.
    pub fn dunes(&self, block: &Block, octaves: &Octaves, sand: &Lanes) -> [Lanes; 2] {
        let (mut found, cross) = ([ZERO; 2], self.landforms.cross_dunes as f32);
        for (winds, rivalry) in self.dunes.iter().filter(|_| any(sand)) {
            let shown = block.shows(0.6 * winds[1].spacing_m);
            if shown == 0.0 {
                break;
            }
            let (rivalry, [first, second]) =
                (octaves.sum(rivalry), winds.each_ref().map(|dunes| dunes.profile(block, octaves)));
            let (tallest_m, [height_m, tone]) = (winds[0].height_m, &found);
            // Ripples are too low to sort the sand by colour.
            let shading = 0.8 * unit(tallest_m / 2.0);
            found = lanes!(2, |i| {
                // Where one wind's crests fade, they fork into the other's.
                let lead = unit(0.6 + 1.1 * rivalry[i]);
                let rise =
                    rounded_max(first[i] * lead, second[i] * (1.0 - lead) * cross, 0.08) - 0.3;
                // Small dunes climb the backs of large ones, and leave the troughs bare.
                let share = shown * sand[i] * unit(0.75 + tone[i]);
                [height_m[i] + rise * tallest_m * share, tone[i] + shading * rise * share]
            });
        }
        found
    }

    /// The height of the mesas where they are `allowed`, and how much of a cliff each point is.
    pub fn mesas(&self, block: &Block, octaves: &Octaves, allowed: &Lanes) -> [Lanes; 2] {
        let Some([outline, country]) = &self.mesas else { return [ZERO; 2] };
        let (country, level, landforms) = (octaves.sum(country), self.mesa_level, &self.landforms);
        let [height_m, width_m, sheer, apron, upper] = [
            landforms.mesa_height_m,
            landforms.mesa_widths * landforms.mesa_height_m,
            landforms.mesa_cliff,
            landforms.mesa_apron,
            landforms.mesa_upper_tier,
        ]
        .map(|value| value as f32);
        let shown = block.shows(0.5 * width_m);
        let standing = lanes!(|i| ease(-0.15, 0.25, country[i] - level) * allowed[i] * shown);
        if !any(&standing) {
            return [ZERO; 2];
        }
        // A cliff is never steeper than the samples can show.
        let (outline, cliff) = (octaves.sum(outline), 0.025 + 4.0 * block.spacing_m / width_m);
        lanes!(2, |i| {
            // Towards the edge of their country, mesas shrink to buttes.
            let level = outline[i] - 0.9 * (1.0 - standing[i]) - 0.05;
            let tier = |level: f32| {
                sheer * ease(0.0, cliff, level)
                    + (1.0 - sheer) * square(unit(1.0 + (level - 0.4 * cliff) / apron))
            };
            let face = |level: f32| unit(1.6 - 2.2 * (level / cliff - 0.4).abs());
            let share = min(3.0 * standing[i], 1.0);
            [
                height_m * (tier(level) + upper * tier(level - 0.42)) * share,
                max(face(level), face(level - 0.42)) * share * 0.025 / cliff,
            ]
        })
    }
}

impl Dunes {
    /// From 0 in troughs to 1 on crests.
    fn profile(&self, block: &Block, octaves: &Octaves) -> Lanes {
        let (bends, windward) = (octaves.sum(&self.bends), self.windward);
        let offsets =
            lanes!(|i| split(vector::dot(block.point(i), self.downwind) + f64::from(bends[i]))[1]);
        lanes!(|i| {
            let along = f32::from_bits(offsets[i]) + 0.5;
            let (back, face) = (along / windward, (1.0 - along) / (1.0 - windward));
            if along < windward {
                back * back * (2.3 - 1.3 * back)
            } else {
                face * face * (1.9 - 0.9 * face)
            }
        })
    }
}
