//! Broken crust: webs of cracks, long faults, and the ridges of an icy shell.

use pcg_core::{Draw, RandomBits, Seed, math};
use pcg_noise::{Basis, Noise};

use crate::lanes::{
    LANES, Lanes, Patches, Triple, ZERO, any, at, ease, max, min, moved, put, raise, square, unit,
};
use crate::planet::block::{Block, Positions, any_direction, bounds, split};
use crate::planet::lattice::{signed, stir};
use crate::planet::spectrum::{Band, IN_RANGE, Octaves, Spectrum};
use crate::planet::{Landforms, Settings};
use crate::vector::{self, Vector};
use crate::{lanes, update};

/// The webs that show from orbit, in multiples of `crack_scale`.
const WEB_SCALES: [f64; 3] = [1.0, 2.9, 8.3];

/// How far a fault strays from its arc, in radians.
const FAULT_RAGS: f32 = 0.003;

/// The least distance between parallel ridges, and the step from one family to the next.
const FINEST_RIDGES_M: f64 = 14.0;
const RIDGE_STEP: f64 = 1.55;

/// The edges of cells, and the noises that make them crooked.
struct Web {
    noise: Noise,
    cell_m: f32,
    bends: [Band; 3],
}

/// An arc of a circle on the sphere.
struct Fault {
    axis: Vector,
    /// The circle's height along its axis: 0 for a great circle.
    level: f64,
    /// The way from the axis to the arc's middle, and the cosine of half of the arc's length.
    middle: Vector,
    end: f64,
    width: f32,
}

/// Parallel ridges, of which only some stretches stand.
struct Ridges {
    /// A point's product with this counts the ridges.
    across: Vector,
    spacing_m: f32,
    tallest_m: f32,
    key: u32,
    stretches: Band,
    bends: Band,
}

pub(super) struct Cracks {
    webs: Vec<Web>,
    plates: Vec<Web>,
    faults: Vec<Fault>,
    ridges: Vec<Ridges>,
    share: f32,
    landforms: Landforms,
    depth_m: f32,
    radius_m: f32,
}

/// What breaking has done to the ground. All but the height are from 0 to 1.
pub(in crate::planet) struct Breaks {
    pub height_m: Lanes,
    /// The great cracks and faults, and the stain around them.
    pub lines: Lanes,
    pub stain: Lanes,
    /// A web with no gaps, for the crust on lava.
    pub crust: Lanes,
    /// The cracks between plates, and how much of them the spacing shows.
    pub seams: Lanes,
    pub seams_shown: f32,
    /// Nearness to a ridge.
    pub ridges: Lanes,
}

impl Breaks {
    pub const NONE: Self = Self {
        height_m: ZERO,
        lines: ZERO,
        stain: ZERO,
        crust: ZERO,
        seams: ZERO,
        seams_shown: 0.0,
        ridges: ZERO,
    };
}

impl Web {
    fn new(seed: Seed, cell_m: f64, settings: &Settings, spectrum: &Spectrum) -> Self {
        let (radius_m, crooked) = (settings.radius_m(), settings.landforms.crack_bends);
        let noise = Noise::builder(Basis::CellEdges)
            .frequency(radius_m / cell_m)
            .build(seed)
            .expect(IN_RANGE);
        // Bands that start an octave apart move the points three different ways.
        let bend = |(name, widest): (&str, f64)| {
            spectrum.weighted(name, [cell_m * widest, cell_m / 60.0], |width| {
                crooked * width / radius_m
            })
        };
        Self { noise, cell_m: cell_m as f32, bends: [("x", 1.4), ("y", 0.7), ("z", 1.0)].map(bend) }
    }

    /// The distance to an edge, in about cells.
    fn gaps(&self, block: &Block, octaves: &Octaves, twist: Option<&Triple>) -> Lanes {
        let [x, y, z] = &self.bends;
        let mut bends = [octaves.sum(x), octaves.sum(y), octaves.sum(z)];
        if let Some(twist) = twist {
            update!(&mut bends, |bends, i| put(bends, i, moved(at(bends, i), at(twist, i), 0.1)));
        }
        let (mut bent, mut edges) = ([[0.0; LANES]; 3], ZERO);
        block.push(&bends, 1.0, &mut bent);
        self.noise.fill3(&bent[0], &bent[1], &bent[2], &mut edges);
        edges.iter_mut().for_each(|edge| *edge = 0.5 + 0.5 * *edge);
        edges
    }
}

impl Cracks {
    pub fn new(seed: Seed, settings: &Settings, spectrum: &Spectrum) -> Self {
        let (radius_m, geography, landforms) =
            (settings.radius_m(), &settings.geography, &settings.landforms);
        let scales =
            if geography.cracks > 0.0 || geography.sea_glow > 0.0 { &WEB_SCALES[..] } else { &[] };
        let web = |name: &str, (cell_m, at): (f64, u64)| {
            Web::new(seed.derive(name, at), cell_m, settings, spectrum)
        };
        let plates_m = [1.0, landforms.plate_step, landforms.plate_step * landforms.plate_step]
            .map(|step| landforms.plate_size_m / step);
        let fault = |at: u64| {
            let mut stream = seed.derive("fault", at).stream();
            let [axis, other] = [(); 2].map(|()| any_direction(&mut stream).vector());
            let (level, end) = (stream.uniform(0.0, 0.55), stream.uniform(0.1, 0.8));
            let width =
                (landforms.fault_width * (0.19 + 0.81 * math::pow(stream.unit(), 4.0))) as f32;
            Fault { axis, level, middle: vector::unit(vector::cross(axis, other)), end, width }
        };
        let spacings =
            std::iter::successors(Some(landforms.ridge_spacing_m.min(radius_m / 8.0)), |last| {
                Some(last / RIDGE_STEP)
            });
        let ridges = |(spacing_m, at): (f64, u64)| {
            let mut stream = seed.derive("ridges", at).stream();
            Ridges {
                across: vector::times(any_direction(&mut stream).vector(), radius_m / spacing_m),
                spacing_m: spacing_m as f32,
                // The largest sag under their own weight.
                tallest_m: (landforms.ridge_height * spacing_m / (1.0 + spacing_m / 15_000.0))
                    as f32,
                key: stream.next_bits() as u32,
                stretches: spectrum.band(
                    &format!("stretches {at}"),
                    [14.0 * spacing_m, 3.0 * spacing_m],
                    0.3,
                ),
                bends: spectrum.weighted(
                    &format!("bends {at}"),
                    [10.0 * spacing_m, 0.1 * spacing_m],
                    |width| landforms.ridge_bends * width / spacing_m,
                ),
            }
        };
        Self {
            webs: scales
                .iter()
                .map(|scale| radius_m / (scale * geography.crack_scale))
                .zip(0..)
                .map(|one| web("web", one))
                .collect(),
            plates: plates_m
                .into_iter()
                .filter(|&cell_m| cell_m >= 2.0)
                .zip(0..)
                .map(|one| web("plates", one))
                .collect(),
            faults: (0..geography.faults as u64).map(fault).collect(),
            ridges: spacings
                .take_while(|&spacing_m| spacing_m > FINEST_RIDGES_M && landforms.ridges > 0.0)
                .zip(0..)
                .map(ridges)
                .collect(),
            share: geography.cracks as f32,
            landforms: landforms.clone(),
            depth_m: (geography.crack_depth * geography.relief_m) as f32,
            radius_m: radius_m as f32,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.webs.is_empty()
            && self.faults.is_empty()
            && self.plates.is_empty()
            && self.ridges.is_empty()
    }

    /// `regions` is noise the size of continents, `twist` is three more, and `ragged` has every size.
    pub fn add(
        &self,
        block: &Block,
        octaves: &Octaves,
        regions: &Lanes,
        twist: Option<&Triple>,
        ragged: &Lanes,
        breaks: &mut Breaks,
    ) {
        self.add_webs(block, octaves, regions, twist, ragged, breaks);
        if !self.faults.is_empty() {
            let mut wavy = [[0.0; LANES]; 3];
            block.push(twist.unwrap_or(&[ZERO; 3]), 0.035, &mut wavy);
            let (centre, reach) = bounds(&wavy);
            for fault in
                self.faults.iter().filter(|fault| fault.may_touch(centre, reach, block.spacing))
            {
                fault.add(&wavy, block.spacing, ragged, breaks);
            }
        }
        let depth_m = self.depth_m;
        update!(breaks, |breaks, i| {
            breaks.height_m[i] = -depth_m * (0.6 * breaks.lines[i] + 0.4 * square(breaks.stain[i]));
        });
    }

    /// Adds what is too small to see from orbit. Small plates lie only where the ground is `broken`.
    pub fn add_details(
        &self,
        block: &Block,
        octaves: &Octaves,
        broken: &Lanes,
        breaks: &mut Breaks,
    ) {
        for web in &self.plates {
            let allowed =
                if web.cell_m < self.landforms.rough_patch_m as f32 { broken } else { &[1.0; _] };
            add_plates(web, &self.landforms, block, octaves, allowed, breaks);
        }
        let widest = self.landforms.ridge_width as f32;
        for ridges in &self.ridges {
            let shown = block.shows(1.2 * widest * ridges.spacing_m);
            if shown == 0.0 {
                break;
            }
            ridges.add(block, octaves, &self.landforms, shown, breaks);
        }
    }

    fn add_webs(
        &self,
        block: &Block,
        octaves: &Octaves,
        regions: &Lanes,
        twist: Option<&Triple>,
        ragged: &Lanes,
        breaks: &mut Breaks,
    ) {
        let (widest, stained) =
            (self.landforms.crack_width as f32, self.landforms.crack_stain as f32);
        for (web, order) in self.webs.iter().zip([0.0, 1.0, 2.0]) {
            let (share, shown) = (self.share, block.shows(0.5 * web.cell_m) * (1.0 - 0.22 * order));
            let active =
                lanes!(|i| ease(-0.2, 0.35, (share - 0.5) * 1.5 - 0.17 * order - regions[i])
                    * unit(share * 20.0));
            // The first web is everywhere, as the crust on lava.
            let everywhere = if order == 0.0 { 1.0 } else { 0.0 };
            if shown == 0.0 || (order > 0.0 && !any(&active)) {
                continue;
            }
            let (gaps, blur) =
                (web.gaps(block, octaves, twist), 1.2 * self.radius_m / web.cell_m * block.spacing);
            update!(breaks, |breaks, i| {
                let Breaks { lines, stain, crust, .. } = breaks;
                let width =
                    widest * (1.0 + 0.4 * order) * unit(0.75 + ragged[i]) * active[i] + 1e-4;
                // A line thinner than a sample is drawn wider and fainter. Its floor is flat.
                let line = ease(1.0, 0.1, gaps[i] / (width + blur))
                    * (width / (width + blur) * active[i]).sqrt();
                let halo = square(ease(stained, -0.02, gaps[i])) * shown;
                raise(&mut lines[i], line * shown);
                raise(&mut stain[i], halo * active[i]);
                raise(&mut crust[i], halo * halo * max(active[i], everywhere));
            });
        }
    }
}

fn add_plates(
    web: &Web,
    landforms: &Landforms,
    block: &Block,
    octaves: &Octaves,
    allowed: &Lanes,
    breaks: &mut Breaks,
) {
    let shown = block.shows(0.25 * web.cell_m);
    breaks.seams_shown = max(breaks.seams_shown, shown);
    if shown > 0.0 && any(allowed) {
        let (gaps, open) = (web.gaps(block, octaves, None), octaves.sum(&web.bends[0]));
        let (widest, deepest) = (landforms.seam_width as f32, landforms.seam_depth as f32);
        // Wide seams slump, and deepen only as the root of their width.
        let (blur, depth_m) = (
            1.2 * block.spacing_m / web.cell_m,
            deepest * min(web.cell_m, 17.86 * web.cell_m.sqrt()),
        );
        let per_bend = 1.0 / web.bends[0].first_weight();
        update!(breaks, |breaks, i| {
            let width = widest * unit(0.45 + 1.3 * open[i] * per_bend) * allowed[i] + 1e-4;
            let seam = ease(1.0, 0.15, gaps[i] / (width + blur)) * width / (width + blur)
                * unit(width * 30.0 - 0.01)
                * shown;
            breaks.height_m[i] -= seam * depth_m;
            raise(&mut breaks.seams[i], seam);
        });
    }
}

impl Fault {
    /// Whether it can change a point that is within `reach` of `centre`.
    fn may_touch(&self, centre: Vector, reach: f64, spacing: f32) -> bool {
        // The stain is five widths wide, and raggedness moves it a little.
        let stained = f64::from(5.1 * self.width + spacing + FAULT_RAGS);
        (vector::dot(centre, self.axis) - self.level).abs() <= reach + stained
            && vector::dot(centre, self.middle) + reach >= self.end
    }

    fn add(&self, [x, y, z]: &Positions, spacing: f32, ragged: &Lanes, breaks: &mut Breaks) {
        let mut place = [ZERO; 2];
        update!(&mut place, |place, i| {
            let point = [x[i], y[i], z[i]];
            place[0][i] = (vector::dot(point, self.axis) - self.level) as f32;
            place[1][i] = (vector::dot(point, self.middle) - self.end) as f32;
        });
        let ([gaps, along], blur, widest) = (&place, 0.7 * spacing, self.width);
        update!(breaks, |breaks, i| {
            let (along, gap) = (
                ease(0.0, 0.25, along[i]),
                (gaps[i] + FAULT_RAGS * min(max(ragged[i], -1.0), 1.0)).abs(),
            );
            let width = widest * along * (0.6 + 0.8 * unit(0.5 + ragged[i]));
            let line = ease(1.0, 0.0, gap / (width + blur + 1e-9)) * width / (width + blur + 1e-9)
                * unit(8.0 * along);
            raise(&mut breaks.lines[i], line);
            raise(&mut breaks.stain[i], square(ease(5.0 * widest, 0.0, gap)) * along);
        });
    }
}

impl Ridges {
    fn add(
        &self,
        block: &Block,
        octaves: &Octaves,
        landforms: &Landforms,
        shown: f32,
        breaks: &mut Breaks,
    ) {
        let [chance, widest, sunk] =
            [landforms.ridges, landforms.ridge_width, landforms.ridge_trough]
                .map(|value| value as f32);
        let stretches = octaves.sum(&self.stretches);
        let standing = lanes!(|i| ease(0.0, 0.4, stretches[i] + chance - 0.42));
        let patches = Patches::of(&standing);
        if patches.is_empty() {
            return;
        }
        let bends = octaves.sum(&self.bends);
        let [numbers, offsets] =
            &lanes!(2, |i| split(vector::dot(block.point(i), self.across) + f64::from(bends[i])));
        let (key, tallest_m) = (self.key, self.tallest_m);
        update!(breaks, patches, |breaks, i| {
            let bits = stir(numbers[i] ^ key);
            let size = max(0.55 + 0.45 * signed(bits, 0), 0.3)
                * if signed(bits, 2) < 0.3 { 1.0 } else { 1e-6 };
            let across = (f32::from_bits(offsets[i]) - (0.5 - widest) * signed(bits, 1)).abs()
                / (widest * size);
            // Two crests with a trough between them.
            let (swell, trough) = (ease(1.0, 0.1, across), ease(0.4, 0.0, across));
            let strength = standing[i] * shown;
            breaks.height_m[i] += (swell - sunk * trough) * size * tallest_m * strength;
            raise(&mut breaks.ridges[i], (0.4 * swell + 0.6 * trough) * strength);
        });
    }
}
