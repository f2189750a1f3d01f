//! What is decided once for a whole planet: where the shore is, where rivers run, and the climate.

use pcg_core::Seed;

use super::atlas::{Atlas, Regional};
use super::continents::Outline;
use super::drainage::{Design, Drainage, ROOT};
use super::lattice::Lattice;
use super::places::Places;
use super::relief::{Relief, Room};
use super::spectrum::Spectrum;
use super::survey::Survey;
use super::{Settings, weather};
use crate::lanes::{ease, max, min, mix, square};

/// Enough to find shares of the surface to about half of a point.
pub(super) const COARSE: Lattice = Lattice { cells: 32 };

/// The relief of a planet whose slopes are as steep as `erosion` says.
const USUAL_RELIEF_M: f64 = 7500.0;

pub(super) struct Plan {
    pub atlas: Atlas,
    pub drainage: Option<Drainage>,
}

/// The outline's level at the shore, such that the sea has its share of what the ice leaves open.
fn shore(settings: &Settings, survey: &Survey, levels: &[f32], frozen: &[bool]) -> f32 {
    let geography = &settings.geography;
    let flooded = geography.sea / (1.0 - geography.ice).max(1e-9);
    if geography.sea > 0.0 && settings.landforms.erosion > 0.0 {
        // Rivers need somewhere to end.
        survey.threshold(levels, flooded.max(4.0 / survey.len() as f64), |cell| !frozen[cell])
    } else {
        survey.threshold(levels, flooded.max(geography.lowlands).clamp(0.02, 0.998), |_| true)
    }
}

/// The coldest cells, which will be under ice.
fn frozen(settings: &Settings, survey: &Survey, warmth_k: &[f32], heights_m: &[f32]) -> Vec<bool> {
    let lapse = settings.landforms.lapse_k_km as f32 / 1000.0;
    let temperatures: Vec<f32> =
        warmth_k.iter().zip(heights_m).map(|(warmth, height)| warmth - lapse * height).collect();
    let limit = survey.threshold(&temperatures, settings.geography.ice.min(0.98), |_| true);
    temperatures.iter().map(|&temperature| temperature < limit).collect()
}

/// Also sets the shore of `relief`.
pub(super) fn plan(
    seed: Seed,
    settings: &Settings,
    spectrum: &Spectrum,
    relief: &mut Relief,
) -> Plan {
    let (geography, landforms) = (&settings.geography, &settings.landforms);
    let is_eroded = landforms.erosion > 0.0;
    let survey = Survey::new(if is_eroded { ROOT } else { COARSE }, settings.radius_m());
    let crests = spectrum.band("ranges", [settings.radius_m() / 8.0, 0.0], 0.5);
    let uplands = spectrum.band("uplands", [settings.radius_m(), 0.0], 0.6);
    let (mut places, mut outline) = (Places::new(), Outline::ZERO);
    let mut room = None;
    let [levels, ranges, province, drift, belts, crests, uplands, volcanoes] =
        survey.sample(spectrum, 0.6 * survey.cell_m, |block, octaves| {
            relief.continents.sample(block, octaves, &mut places, &mut outline);
            let [_, drift, belts] = outline.shaped.twist;
            let room = room.get_or_insert_with(|| Room::new(block));
            let volcanoes = relief.volcano_nearness(block, octaves, room);
            [
                outline.level,
                outline.ranges,
                outline.shaped.province,
                drift,
                belts,
                octaves.ridged_sum(&crests),
                octaves.sum(&uplands),
                volcanoes,
            ]
        });
    let cells = || 0..survey.len();
    let warmth_k = weather::warmth_k(settings, &survey, &drift);

    // Ice gathers on high ground, which moves the shore, which moves the high ground.
    let mut heights_m = vec![0.0; survey.len()];
    let mut is_frozen = Vec::new();
    let lowest = levels.iter().copied().fold(f32::MAX, min);
    for _ in 0..if geography.ice > 0.0 { 3 } else { 1 } {
        is_frozen = frozen(settings, &survey, &warmth_k, &heights_m);
        // Something is always below the shore.
        relief.shore = shore(settings, &survey, &levels, &is_frozen).max(lowest + 1e-3);
        let guess = |cell: usize| {
            (0.07 + 0.35 * ranges[cell]) * ease(0.0, 0.1, levels[cell] - relief.shore)
        };
        heights_m = cells().map(|cell| guess(cell) * geography.relief_m as f32).collect();
    }
    let inland: Vec<f32> = levels.iter().map(|level| level - relief.shore).collect();
    let is_sea: Vec<bool> =
        inland.iter().map(|&inland| inland < 0.0 && geography.sea > 0.0).collect();

    let sandiness: Vec<f32> = cells()
        .map(|cell| {
            ranges[cell] + 0.5 * inland[cell].max(-0.1) + 0.5 * uplands[cell] + 0.4 * province[cell]
        })
        .collect();
    let sand_level = survey.threshold(&sandiness, landforms.sand_seas, |cell| !is_sea[cell]);
    let sand: Vec<f32> = sandiness.iter().map(|sandiness| sand_level - sandiness).collect();

    let network = is_eroded.then(|| {
        let lowland = survey.threshold(&uplands, geography.lowlands, |_| true);
        let scale = (landforms.erosion * geography.relief_m / USUAL_RELIEF_M) as f32;
        let steepness = |cell: usize| {
            let hills = geography.hills as f32
                * 2.6
                * square(ease(lowland - 0.3, lowland + 1.1, uplands[cell] + 0.5 * inland[cell]));
            let peaks = ranges[cell] * ranges[cell].sqrt() * max(1.0 + 0.8 * crests[cell], 0.2)
                + square(volcanoes[cell]);
            let peaks = peaks * landforms.range_steepness as f32;
            scale
                * (landforms.plain_steepness as f32
                    + hills
                    + peaks * mix(0.4, 1.0, ease(0.0, 0.1, inland[cell])))
        };
        let shore_m = inland.iter().map(|inland| inland * relief.inland_m).collect();
        Design {
            neighbours: &survey.neighbours,
            shore_m,
            steepness: cells().map(steepness).collect(),
        }
    });
    let solved =
        network.as_ref().map(|design| Drainage::solve(seed.child("drainage"), settings, design));
    if let Some(solved) = &solved {
        heights_m = solved.heights_m();
    }

    let seasons = weather::seasons(settings, &survey, &heights_m, &is_sea, &belts);
    let mut riverless = vec![1.0; survey.len()];
    let drainage = solved.map(|solved| {
        let runoff_m = runoff_m(settings, &survey, &seasons.rain_mm, &is_sea, &is_frozen);
        let flows = solved.flows(&runoff_m);
        let steps = survey
            .steps_from(|cell| is_sea[cell] || flows[cell] >= landforms.least_flow_m3_s as f32, 5);
        riverless = steps.iter().map(|&steps| ease(2.0, 4.5, steps.into())).collect();
        let buried = |cell: usize| {
            let sand = if geography.dunes > 0.0 {
                ease(-0.08, 0.02, sand[cell]) * riverless[cell]
            } else {
                0.0
            };
            let ice = if is_frozen[cell] { ease(0.4, 0.1, ranges[cell]) } else { 0.0 };
            max(0.95 * sand, 0.7 * ice)
        };
        solved.finish(&runoff_m, &flows, &Vec::from_iter(cells().map(buried)))
    });
    let weather::Seasons { swing_k, rain_mm, summer_rain } = seasons;
    let fields =
        Regional { warmth_k, swing_k, rain_mm, summer_rain, riverless, sand, province, inland };
    Plan { atlas: Atlas::new(survey.lattice, &fields), drainage }
}

/// The depth of water that runs off each cell in a year.
fn runoff_m(
    settings: &Settings,
    survey: &Survey,
    rain_mm: &[f32],
    is_sea: &[bool],
    is_frozen: &[bool],
) -> Vec<f32> {
    // Scars last only where no rivers run, so a scarred planet has none on its driest land.
    let (geography, landforms) = (&settings.geography, &settings.landforms);
    let scars = [
        geography.craters,
        geography.cracks,
        geography.faults / 64.0,
        landforms.ridges,
        landforms.cones,
        landforms.mesas,
    ];
    let scarred = 0.9 * scars.into_iter().fold(0.0, f64::max).min(1.0);
    let least_mm = max(
        survey.threshold(rain_mm, scarred, |cell| !is_sea[cell]),
        landforms.evaporation_mm as f32,
    );
    let runoff = |cell: usize| {
        let rain = if settings.has_rivers() && !is_frozen[cell] { rain_mm[cell] } else { 0.0 };
        // The rest evaporates.
        0.001 * max(rain - least_mm, 0.0) * min(0.25 + rain / 4000.0, landforms.runoff as f32)
    };
    (0..survey.len()).map(runoff).collect()
}
