//! Where the stars are: any star's position from its id, and the stars near any point.
//!
//! The `dealer` gives each id to a `part` of the galaxy, the `lattice` turns its number there into
//! a point of the unit cube, and the part's `shape` maps that into space. Each step can be run
//! backwards, which is how a search needs no index. None of them knows the star count.

mod arm;
mod ball;
mod bounds;
mod cloud;
mod dealer;
mod disc;
mod lattice;
mod medium;
mod part;
mod quantile;
mod rows;
mod shape;
mod sites;
mod spacing;
mod tree;
mod volume;
mod walk;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

pub(crate) use cloud::{Cloud, dot};
use dealer::Dealer;
pub(crate) use disc::wave;
use lattice::Cell;
pub(crate) use lattice::inverse;
use medium::Component;
pub(crate) use medium::{Turbulence, nearly_exp, shell_edges};
pub(crate) use part::Part;
use pcg_core::{Interval, Seed, SeldomSort};
pub(crate) use rows::GalaxyRow;
use rows::TurbulenceRow;
pub use spacing::MAX_MAP_STARS;
pub(crate) use tree::StarTree;
pub use volume::Volume;
pub(crate) use walk::Walk;

use crate::records::distance;

/// Where the galaxy puts a star.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place<'g> {
    pub position_ly: [f64; 3],
    /// A position in that table.
    pub population: usize,
    /// Its part and its cell there. An added system has neither.
    origin: Option<(&'g Part, Cell)>,
}

impl Place<'_> {
    /// Its cell of its part's lattice, from which the stratified method deals its type.
    #[inline]
    pub fn site(&self) -> Option<u64> {
        self.origin.as_ref().map(|(part, cell)| part.lattice().site(part.seed, cell))
    }
}

#[derive(Debug)]
pub(crate) struct Galaxy {
    parts: Vec<Part>,
    /// Each part's share of the stars.
    shares: Vec<f64>,
    dealer: Dealer,
    star_count: u64,
    /// How far into each part the star count reaches.
    part_counts: Vec<u64>,
    /// The parts that darken the picture, and by how much.
    dust: Vec<(Part, f64)>,
    /// Every star in order of id, if the row keeps them apart.
    spaced: Option<StarTree>,
    components: Vec<Component>,
    turbulence_row: Option<(TurbulenceRow, Seed)>,
    turbulence: OnceLock<Option<Arc<Turbulence>>>,
}

impl Galaxy {
    /// Lays out a checked row. `population` finds a population by its id.
    pub fn new(
        row: &GalaxyRow,
        seed: Seed,
        star_count: u64,
        population: impl Fn(&str) -> usize,
    ) -> Self {
        let heaviest =
            row.components.values().map(|component| component.weight).fold(0.0, f64::max);
        let (mut parts, mut shares, mut dust) = (Vec::new(), Vec::new(), Vec::new());
        let mut components = Vec::new();
        for (name, component) in &row.components {
            let own = Part::of_component(name, component, seed, &population);
            components.push(Component {
                smooth_count: own.len()
                    - component.clumps.as_ref().map_or(0, |it| it.count as usize),
                parts: own.clone(),
                share: component.weight / heaviest,
                extinction_mag_per_kly: component.extinction_mag_per_kly,
                cloud: OnceLock::new(),
            });
            for part in own {
                if component.dust > 0.0 {
                    dust.push((part.clone(), component.dust * part.share));
                }
                // Far less than one star in 2^53 is none, which keeps the dealer's tree shallow.
                let share = component.weight / heaviest * part.share;
                if share > 1e-20 {
                    shares.push(share);
                    parts.push(part);
                }
            }
        }
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        components.iter_mut().for_each(|component| component.share /= total);
        let dealer = Dealer::new(seed.child("dealer"), &shares);
        let spaced = (row.min_separation_ly > 0.0)
            .then(|| spacing::keep_apart(&parts, &dealer, seed, star_count, row.min_separation_ly));
        let part_counts = dealer.counts(star_count);
        Self {
            parts,
            shares,
            dealer,
            star_count,
            part_counts,
            dust,
            spaced,
            components,
            turbulence_row: row.turbulence.map(|row| (row, seed.child("turbulence"))),
            turbulence: OnceLock::new(),
        }
    }

    /// The last id that has a place. Unless stars are kept apart, places go on past the star count.
    fn last_placed(&self) -> u64 {
        if self.spaced.is_some() { self.star_count } else { u64::MAX }
    }

    /// The radius in light years that holds a `share`, below 1, of the first `sample` places.
    pub fn radius_holding(&self, share: f64, sample: u64) -> f64 {
        let radius = |id| distance(self.place(id).position_ly, [0.0; 3]);
        let mut radii: Vec<f64> = (1..=self.last_placed().min(sample)).map(radius).collect();
        radii.seldom_sort_by(f64::total_cmp);
        radii[(share * radii.len() as f64) as usize]
    }

    #[inline]
    pub fn place(&self, id: u64) -> Place<'_> {
        let (part, number) = self.dealer.deal(id);
        let part = &self.parts[part];
        let cell = part.lattice().cell(part.seed, number);
        let position_ly = match &self.spaced {
            None => part.place(cell.point(part.seed)),
            Some(tree) => tree.position(id as usize - 1),
        };
        Place { position_ly, population: part.population, origin: Some((part, cell)) }
    }

    /// Visits the id and position of every star in a volume, up to star `last_id`.
    pub fn visit<B>(
        &self,
        volume: &Volume,
        last_id: u64,
        mut visit: impl FnMut(u64, [f64; 3]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if let Some(tree) = &self.spaced {
            return tree
                .visit(volume, last_id as usize, |at| visit(at as u64 + 1, tree.position(at)));
        }
        let counts = match last_id == self.star_count {
            true => Cow::Borrowed(&self.part_counts),
            false => Cow::Owned(self.dealer.counts(last_id)),
        };
        let mut regions = Vec::new();
        let mut outcome = ControlFlow::Continue(());
        for (at, (part, &count)) in self.parts.iter().zip(counts.iter()).enumerate() {
            if count == 0 || !volume.may_reach(&part.bounds) {
                continue;
            }
            let mut visit_part = |number: u64, position: [f64; 3]| {
                let id = self.dealer.id(at, number);
                if id <= last_id {
                    outcome = visit(id, position);
                }
                outcome.is_continue()
            };
            if !part.search(count, volume, &mut regions, &mut visit_part) {
                break;
            }
        }
        outcome
    }

    /// Each part that holds stars, with its share of them.
    pub fn parts(&self) -> impl Iterator<Item = (&Part, f64)> {
        self.parts.iter().zip(self.shares.iter().copied())
    }

    /// Each part that holds dust, with how much.
    pub fn dust(&self) -> impl Iterator<Item = (&Part, f64)> {
        self.dust.iter().map(|(part, dust)| (part, *dust))
    }

    /// The clouds that dim the sky, each with the magnitudes lost in a column of 1.
    pub fn dust_clouds(&self) -> Vec<(Cloud, f64)> {
        let mut clouds = Vec::new();
        for component in self.components.iter().filter(|it| it.extinction_mag_per_kly > 0.0) {
            let opacity = component.opacity();
            clouds.extend(component.clouds().map(|(cloud, share, _)| (cloud, share * opacity)));
        }
        clouds
    }

    /// The stars as clouds, each with its share of them and its population.
    pub fn star_clouds(&self) -> impl Iterator<Item = (Cloud, f64, usize)> {
        self.components.iter().filter(|it| it.share > 0.0).flat_map(|component| {
            component
                .clouds()
                .map(|(cloud, share, population)| (cloud, share * component.share, population))
        })
    }

    pub fn turbulence(&self) -> Option<Arc<Turbulence>> {
        let make = || self.turbulence_row.and_then(|(row, seed)| Turbulence::new(&row, seed));
        self.turbulence.get_or_init(|| make().map(Arc::new)).clone()
    }

    /// How near to a point and how far from it any star or dust can be.
    pub fn distances_from(&self, point_ly: [f64; 3]) -> Interval {
        let parts = self.components.iter().flat_map(|component| &component.parts);
        parts.fold(Interval::new(f64::INFINITY, 0.0), |all, part| {
            let side = |axis: usize| {
                Interval::new(
                    part.bounds[axis].min - point_ly[axis],
                    part.bounds[axis].max - point_ly[axis],
                )
            };
            let own = bounds::distances(&[0, 1, 2].map(side));
            Interval::new(all.min.min(own.min), all.max.max(own.max))
        })
    }
}
