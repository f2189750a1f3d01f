//! The broadest shapes: continents, the lines of mountain ranges, and provinces of rock.

use pcg_core::Seed;

use super::Settings;
use super::block::Block;
use super::places::Places;
use super::shapes::{Shaped, Shapes};
use super::spectrum::{Band, Octaves, Spectrum};
use crate::lanes::{Lanes, ZERO, ease, min};
use crate::update;

pub(super) struct Continents {
    shapes: Shapes,
    coasts: Band,
    ruggedness: f32,
    mountains: f32,
    range_width: f32,
    range_gaps: f32,
    island_arcs: f32,
}

/// The broad shapes at a block of points.
pub(super) struct Outline {
    /// High on continents and low in basins, from about -1 to 1.
    pub level: Lanes,
    /// From 0 to `mountains` on the crest of a range.
    pub ranges: Lanes,
    /// The noises that those come from.
    pub shaped: Shaped,
}

impl Outline {
    pub const ZERO: Self = Self { level: ZERO, ranges: ZERO, shaped: Shaped::ZERO };
}

impl Continents {
    pub fn new(seed: Seed, settings: &Settings, spectrum: &Spectrum) -> Self {
        let (geography, landforms) = (&settings.geography, &settings.landforms);
        let widest_bay_m = settings.radius_m() / (geography.continents * 5.0);
        Self {
            shapes: Shapes::new(seed, settings),
            coasts: spectrum.band("coasts", [widest_bay_m, 0.0], landforms.coast_smoothness),
            ruggedness: geography.ruggedness as f32,
            mountains: geography.mountains as f32,
            range_width: landforms.range_width as f32,
            range_gaps: landforms.range_gaps as f32,
            island_arcs: landforms.island_arcs as f32,
        }
    }

    pub fn sample(
        &self,
        block: &Block,
        octaves: &Octaves,
        places: &mut Places,
        outline: &mut Outline,
    ) {
        self.shapes.sample(block, places, &mut outline.shaped);
        let (coasts, ragged, mountains) =
            (octaves.sum(&self.coasts), 0.3 * self.ruggedness, self.mountains);
        let Self { range_width, range_gaps, island_arcs, .. } = *self;
        update!(outline, |outline, i| {
            let Outline { level, ranges, shaped: Shaped { twist, masses, plates, .. } } = outline;
            // Ranges follow the lines where a noise is zero, as real ones follow the edges of plates.
            let edge = ease(range_width, 0.0, (plates[i] + 0.09 * coasts[i]).abs());
            level[i] = masses[i]
                + coasts[i] * ragged * (1.0 + 0.6 * edge)
                + edge * min(mountains, 1.0) * island_arcs;
            ranges[i] = edge * ease(-0.4, 0.25, twist[0][i] - range_gaps) * mountains;
        });
    }
}
