//! A search of one part that can stop and go on, and can pass over most of its stars.

use super::bounds::Bounds;
use super::lattice::{AXES, Region, share_of};
use super::part::Cover;
use super::sites::Sifter;
use super::{Galaxy, Part, Place, Volume};

/// The most stars that one step visits, roughly.
const STRIDE: u32 = 256;

/// What is left of a search.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    part: usize,
    count: u64,
    thinning: u32,
    volume: Volume,
    boxes: Vec<Bounds>,
    /// The box in hand, and the regions that are left of its cover.
    own: Bounds,
    regions: Vec<Region>,
}

impl Walk {
    pub fn part(&self) -> usize {
        self.part
    }

    /// The next region to search, unless this step went on making one ready. `None` at the end.
    fn next_region(&mut self, part: &Part) -> Option<Option<Region>> {
        // A rare type wins few of the blocks that it is asked about.
        let (blocks, crowd) =
            (self.count >> self.thinning, f64::from(STRIDE << self.thinning.min(4)));
        let Some(region) = self.regions.pop() else {
            self.own = self.boxes.pop()?;
            if let Cover::Halves(halves) =
                part.cover(&self.own, blocks, &self.volume, crowd, &mut self.regions)
            {
                self.boxes.extend(halves);
                self.regions.clear();
            }
            return Some(None);
        };
        let cells = part.lattice().cells_in(blocks, &region);
        let axis =
            (1..AXES).fold(0, |best, axis| if cells[axis] > cells[best] { axis } else { best });
        let middle = region[axis].at(0.5);
        if share_of(&region) * (blocks as f64) <= crowd
            || middle <= region[axis].min
            || middle >= region[axis].max
        {
            return Some(Some(region));
        }
        let (mut lower, mut upper) = (region, region);
        (lower[axis].max, upper[axis].min) = (middle, middle);
        self.regions.extend([lower, upper]);
        Some(None)
    }
}

impl Galaxy {
    /// How many numbers of each part hold the stars up to `last_id`, and a few more.
    pub fn part_counts(&self, last_id: u64) -> Vec<u64> {
        self.dealer.counts(last_id)
    }

    /// Whether stars have been moved from their parts' own places, where no walk finds them.
    pub fn is_spaced(&self) -> bool {
        self.spaced.is_some()
    }

    /// The position of a part's population in that table.
    pub fn population_of(&self, part: usize) -> usize {
        self.parts[part].population
    }

    /// Starts on those of a part's first `count` stars that are in a ball, if any can be.
    ///
    /// It will take one site at most from each block of 2 to the power of `thinning`.
    pub fn walk(
        &self,
        part: usize,
        count: u64,
        thinning: u32,
        centre_ly: [f64; 3],
        radius_ly: f64,
    ) -> Option<Walk> {
        let (volume, own) = (Volume::ball(centre_ly, radius_ly), self.parts[part].bounds);
        volume.clip(&own)?;
        let (boxes, regions) =
            match self.parts[part].cover_ball(centre_ly, radius_ly, count >> thinning) {
                Some(regions) => (Vec::new(), regions),
                None => (vec![own], Vec::new()),
            };
        Some(Walk { part, count, thinning, volume, boxes, own, regions })
    }

    /// Visits the id and place of a few more stars: those whose sites `sift` leaves.
    ///
    /// Returns how many blocks it looked at, or `None` once the walk is over.
    pub fn step<'g>(
        &'g self,
        walk: &mut Walk,
        sift: &dyn Fn(&mut Vec<u64>, u32),
        visit: &mut dyn FnMut(u64, Place<'g>),
    ) -> Option<u64> {
        let (part, sifter) = (&self.parts[walk.part], Sifter { thinning: walk.thinning, sift });
        let Some(region) = walk.next_region(part)? else { return Some(0) };
        let mut visit_point = |number: u64, point| {
            if let Some(position_ly) = part.place_within(point, &walk.own, &walk.volume) {
                let origin = Some((part, part.lattice().cell(part.seed, number)));
                visit(
                    self.dealer.id(walk.part, number),
                    Place { position_ly, population: part.population, origin },
                );
            }
        };
        Some(part.lattice().search_sites(part.seed, walk.count, &region, sifter, &mut visit_point))
    }
}
