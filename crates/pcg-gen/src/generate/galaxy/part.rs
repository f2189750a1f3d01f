//! The parts that a component is made of: its shape, or each of its arms, and its clumps.

use std::sync::{Arc, LazyLock};

use pcg_core::{Draw, Interval, Seed, math};

use super::arm::Arm;
use super::ball::Ball;
use super::bounds::Bounds;
use super::disc::Disc;
use super::lattice::{Lattice, Point, Region};
use super::rows::{ClumpsRow, ComponentRow, Profile};
use super::shape::{Frame, Shape, Spread};
use super::volume::Volume;
use crate::records::distance;

/// A box is halved if it holds more stars than this, so that its cover stays tight.
const CROWD: f64 = 4096.0;

/// A shape with the lattice that suits it.
#[derive(Debug)]
struct Form {
    shape: Box<dyn Shape>,
    lattice: Lattice,
}

impl Form {
    fn new(shape: impl Shape + 'static) -> Arc<Self> {
        Arc::new(Self {
            lattice: Lattice::new(|shell| shape.extents(shell)),
            shape: Box::new(shape),
        })
    }
}

/// Every clump is this ball, stretched.
static CLUMP: LazyLock<Arc<Form>> =
    LazyLock::new(|| Form::new(Ball::with_profile(Profile::Gaussian, 1.0, 5.0)));

/// What a search should do with a box.
pub(super) enum Cover {
    Nothing,
    Halves([Bounds; 2]),
    Regions,
}

/// An endless sequence of star positions in one shape.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    form: Arc<Form>,
    pub(super) frame: Frame,
    pub(super) seed: Seed,
    /// Holds every star.
    pub(super) bounds: Bounds,
    /// Far more than rounding can move a star.
    margin_ly: f64,
    /// The position of its population in that table.
    pub population: usize,
    /// Its share of its component, from 0 to 1.
    pub share: f64,
}

impl Part {
    fn new(form: Arc<Form>, frame: Frame, seed: Seed, population: usize, share: f64) -> Self {
        let ((across, up), [wide, high, deep]) = (form.shape.reach(), frame.stretch);
        let reach_ly = [across * wide.max(deep), up * high, across * wide.max(deep)];
        let margin_ly = 1e-11 * (distance(reach_ly, [0.0; 3]) + distance(frame.centre, [0.0; 3]));
        // Nothing turns into Y, so it has a margin of its own. Under a ball that only touches a flat
        // part, a thicker one would take in far more stars than the ball does.
        let thickening_ly = 1e-11 * (reach_ly[1] + frame.centre[1].abs()) + f64::MIN_POSITIVE;
        let bounds = std::array::from_fn(|axis| {
            let margin_ly = if axis == 1 { thickening_ly } else { margin_ly };
            let (centre, reach_ly) = (frame.centre[axis], reach_ly[axis] + margin_ly);
            Interval::new(centre - reach_ly, centre + reach_ly)
        });
        Self { form, frame, seed, bounds, margin_ly, population, share }
    }

    /// Splits a checked component into parts. `population` finds a population by its id.
    pub(super) fn of_component(
        name: &str,
        row: &ComponentRow,
        galaxy_seed: Seed,
        population: &impl Fn(&str) -> usize,
    ) -> Vec<Self> {
        let seed = galaxy_seed.child("component").child(name);
        let (forms, frame) = forms(row, galaxy_seed);
        let smooth = 1.0 - row.clumps.as_ref().map_or(0.0, |clumps| clumps.share);
        let (own, share) = (population(&row.population), smooth / forms.len() as f64);
        let part = |(form, at)| Self::new(form, frame, seed.derive("part", at), own, share);
        let mut parts: Vec<Self> = forms.into_iter().zip(0..).map(part).collect();
        if let Some(clumps) = &row.clumps {
            let population = clumps.population.as_deref().map_or(own, population);
            parts.extend(scatter_clumps(clumps, &parts, seed, population));
        }
        parts
    }

    /// The position of the part's `number`th star, counted from 1.
    #[inline]
    pub fn position(&self, number: u64) -> [f64; 3] {
        self.place(self.form.lattice.point(self.seed, number))
    }

    #[inline]
    pub(super) fn place(&self, point: Point) -> [f64; 3] {
        self.frame.place(self.form.shape.place(point))
    }

    /// As `position`, for a part that is `swell` times its size.
    pub(super) fn swollen_position(&self, number: u64, swell: f64) -> [f64; 3] {
        let local = self.form.shape.place(self.form.lattice.point(self.seed, number));
        self.frame.place(local.map(|along| along * swell))
    }

    /// Whether a cover has many cells, and most of its stars outside the volume. That is so where a
    /// large ball grazes the part's edge.
    fn mostly_misses(&self, volume: &Volume, count: u64, regions: &[Region]) -> bool {
        let cells: f64 = regions
            .iter()
            .map(|region| self.form.lattice.cells_in(count, region).iter().product::<f64>())
            .sum();
        let is_hit = |region: &Region| volume.contains(self.place(region.map(|side| side.at(0.5))));
        cells > 0.5 * CROWD && !regions.iter().any(is_hit)
    }

    /// Finds the regions that hold the stars in both a box and a volume, unless they are a crowd.
    #[inline]
    pub(super) fn cover(
        &self,
        own: &Bounds,
        count: u64,
        volume: &Volume,
        crowd: f64,
        regions: &mut Vec<Region>,
    ) -> Cover {
        let Some(tight) = volume.clip(own) else { return Cover::Nothing };
        let padded =
            tight.map(|side| Interval::new(side.min - self.margin_ly, side.max + self.margin_ly));
        regions.clear();
        let cells = |region: &Region| self.form.lattice.cells_in(count, region);
        let share = self.form.shape.cover(&self.frame.local(&padded), &cells, regions);
        let length = |axis: usize| tight[axis].max - tight[axis].min;
        let axis =
            (1..3).fold(0, |best, axis| if length(axis) > length(best) { axis } else { best });
        let stars = share * count as f64;
        let is_loose = stars > crowd || (stars > 2.0 && self.mostly_misses(volume, count, regions));
        if !(is_loose && length(axis) > 16.0 * self.margin_ly) {
            return Cover::Regions;
        }
        let (mut lower, mut upper) = (*own, *own);
        (lower[axis].max, upper[axis].min) = (tight[axis].at(0.5), tight[axis].at(0.5));
        Cover::Halves([lower, upper])
    }

    /// Regions that hold all its stars within a ball, if its shape has a tight way to find them.
    pub(super) fn cover_ball(
        &self,
        centre_ly: [f64; 3],
        radius_ly: f64,
        count: u64,
    ) -> Option<Vec<Region>> {
        // Only a disc has one, and no disc is turned or stretched.
        let centre = std::array::from_fn(|axis| centre_ly[axis] - self.frame.centre[axis]);
        let (far_ly, (across, up)) = (distance(centre, [0.0; 3]), self.form.shape.reach());
        let reach_ly = radius_ly.min(far_ly + across + up) + self.margin_ly + 1e-11 * far_ly;
        self.form
            .shape
            .cover_ball(centre, reach_ly, &|region| self.form.lattice.cells_in(count, region))
    }

    /// The covers of two boxes may overlap, so each star belongs to the one box that it is in.
    #[inline]
    pub(super) fn place_within(
        &self,
        point: Point,
        own: &Bounds,
        volume: &Volume,
    ) -> Option<[f64; 3]> {
        let position = self.place(point);
        let owns = |axis: usize| own[axis].min <= position[axis] && position[axis] < own[axis].max;
        (volume.contains(position) && (0..3).all(owns)).then_some(position)
    }

    /// Visits those of the first `count` stars that are in a volume, until `visit` says to stop.
    pub(super) fn search(
        &self,
        count: u64,
        volume: &Volume,
        regions: &mut Vec<Region>,
        visit: &mut impl FnMut(u64, [f64; 3]) -> bool,
    ) -> bool {
        let (mut next, mut later) = (Some(self.bounds), Vec::new());
        while let Some(own) = next.take().or_else(|| later.pop()) {
            match self.cover(&own, count, volume, CROWD, regions) {
                Cover::Nothing => continue,
                Cover::Halves([lower, upper]) => {
                    next = Some(lower);
                    later.push(upper);
                    continue;
                }
                Cover::Regions => {}
            }
            let mut visit_point = |number: u64, point: Point| {
                self.place_within(point, &own, volume)
                    .is_none_or(|position| visit(number, position))
            };
            let lattice = &self.form.lattice;
            if !regions
                .iter()
                .all(|region| lattice.search(self.seed, count, region, &mut visit_point))
            {
                return false;
            }
        }
        true
    }

    #[inline]
    pub(super) fn lattice(&self) -> &Lattice {
        &self.form.lattice
    }

    pub(super) fn spread(&self) -> Spread<'_> {
        self.form.shape.spread()
    }

    pub(super) fn clump_spread() -> Spread<'static> {
        CLUMP.shape.spread()
    }
}

fn forms(row: &ComponentRow, galaxy_seed: Seed) -> (Vec<Arc<Form>>, Frame) {
    let mut frame = Frame::at(row.offset_ly);
    let mut forms = Vec::new();
    forms.extend(row.cluster.iter().map(|cluster| Form::new(Ball::cluster(cluster))));
    forms.extend(row.arm.iter().map(|arm| Form::new(Arm::new(arm))));
    if let Some(disc) = &row.disc {
        let arms = disc.arms.as_ref().map_or(1, |arms| arms.count);
        forms.extend((0..arms).map(|arm| Form::new(Disc::new(disc, arm, galaxy_seed))));
    }
    if let Some(ball) = &row.ellipsoid {
        forms.push(Form::new(Ball::with_profile(ball.profile, ball.scale_ly, ball.radius_ly)));
        frame.stretch = ball.axes;
        frame.turn = math::sin_cos(ball.rotation_deg.to_radians());
    }
    (forms, frame)
}

/// Centres each clump where a star of the component could be.
fn scatter_clumps(row: &ClumpsRow, hosts: &[Part], seed: Seed, population: usize) -> Vec<Part> {
    let clump = |(at, host): (u32, &Part)| {
        let seed = seed.derive("clump", at.into());
        let mut stream = seed.stream();
        let mut frame = Frame::at(host.place(std::array::from_fn(|_| stream.unit())));
        let radius_ly = row.radius_ly.log_at(stream.unit());
        frame.stretch = [radius_ly, radius_ly * row.flattening, radius_ly];
        Part::new(Arc::clone(&CLUMP), frame, seed, population, radius_ly)
    };
    let mut clumps: Vec<Part> = (0..row.count).zip(hosts.iter().cycle()).map(clump).collect();
    let total: f64 = clumps.iter().map(|clump| clump.share).sum();
    clumps.iter_mut().for_each(|clump| clump.share *= row.share / total);
    clumps
}
