//! The `region` table: named parts of a galaxy.

use pcg_core::{Draw, Label, Seed, SeldomSort, StableTable};
use pcg_noise::Noise;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{is_near_origin, ragged};
use crate::expr::{Field, Fields, Query};
use crate::generate::Names;
use crate::records::{NONE, Scope, Star, Subject, distance};
use crate::tables::TableReader;

const MAX_REGIONS: usize = 256;
const WORD: &str = "{word}";
const CELL: Label = Label::new("cell");

/// A named part of the galaxy, or with `size` or `size_ly` a patchwork of them.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RegionRow {
    /// Its name, or several to pick from. `{word}` stands for a generated one. Left out, its id.
    name: Option<RegionNames>,
    /// A query on a star alone. Only the stars that match are in it.
    when: Option<String>,
    /// The middle of the ball that it is kept to.
    centre_ly: Option<[f64; 3]>,
    /// The radius of that ball, whose edge is irregular.
    #[schemars(range(min = 1e-3, max = 1e12))]
    radius_ly: Option<f64>,
    /// Divides it into cells about this many radii of the galaxy wide, each with its own name.
    #[schemars(range(min = 1e-9, max = 10))]
    size: Option<f64>,
    /// The same, in light years.
    #[schemars(range(min = 1e-3, max = 1e12))]
    size_ly: Option<f64>,
    /// Where rows overlap the highest wins, and then the first by id.
    #[serde(default)]
    priority: i32,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a name or a list of names")]
enum RegionNames {
    One(#[schemars(length(min = 1, max = 200))] String),
    Many(#[schemars(length(min = 1, max = 256), inner(length(min = 1, max = 200)))] Vec<String>),
}

#[derive(Debug)]
struct Region {
    label: Label,
    row: RegionRow,
    when: Option<Query>,
    names: StableTable<String>,
}

/// In the order in which they are tried.
#[derive(Debug, Default)]
pub(crate) struct Regions(Vec<Region>);

/// The regions as one world has them: each one's seed, the noise of its edges, and its cells' size.
#[derive(Debug, Default)]
pub(crate) struct RegionMap(Vec<(Seed, Noise, Option<f64>)>);

impl Region {
    fn read(
        reader: &mut TableReader<'_>,
        id: &str,
        mut row: RegionRow,
        fields: &Fields,
    ) -> Option<Self> {
        let path = |key: &'static str| ["region", id, key];
        let when = row.when.as_ref().and_then(|text| reader.query(&path("when"), text, fields));
        if when.as_ref().is_some_and(|query| query.scope() != Scope::Star) {
            let remedy = "use only the fields of the star itself, so that the answer stays quick";
            reader.report(&path("when"), "needs the star's planets", remedy);
        }
        if row.centre_ly.is_some() != row.radius_ly.is_some() || !is_near_origin(row.centre_ly) {
            let remedy = "give `centre_ly`, within 1e12 light years, and `radius_ly` together";
            reader.report(&path("centre_ly"), "does not make a ball", remedy);
        }
        if row.size.is_some() && row.size_ly.is_some() {
            reader.report(&path("size_ly"), "is a second size", "give `size` or `size_ly`");
        }
        let has_cells = row.size.or(row.size_ly).is_some();
        let mut names = match row.name.take() {
            Some(RegionNames::One(name)) => vec![name],
            Some(RegionNames::Many(names)) => names,
            None => vec![if has_cells { format!("{WORD} {id}") } else { id.to_owned() }],
        };
        names.seldom_sort_by(Ord::cmp);
        names.dedup();
        if names.iter().any(|name| name.replace(WORD, "").contains(['{', '}'])) {
            reader.report(&path("name"), "has unknown braces", "only `{word}` is replaced here");
        } else if has_cells && !names.iter().all(|name| name.contains(WORD)) {
            reader.report(&path("name"), "would be shared by many cells", "put `{word}` in it");
        } else if names.iter().any(|name| name.contains(WORD)) && !reader.has_rows("names") {
            let remedy = "add the `names` and `name_style` tables, as the realistic preset has";
            reader.report(&path("name"), "needs generated words", remedy);
        }
        let names = StableTable::new(names.iter().map(|name| (name, name.clone(), 1.0))).ok()?;
        Some(Self { label: Label::new(id), row, when, names })
    }
}

impl Regions {
    /// The edge of a ball or a cell strays by up to this share of its size.
    const RAGGEDNESS: f64 = 0.7;

    pub fn read(reader: &mut TableReader<'_>, fields: &Fields) -> Self {
        let rows = reader.optional::<RegionRow>("region", MAX_REGIONS).into_iter();
        let mut all: Vec<Region> =
            rows.filter_map(|(id, row)| Region::read(reader, &id, row, fields)).collect();
        all.seldom_sort_by_key(|region| std::cmp::Reverse(region.row.priority));
        Self(all)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add_fields(&self, fields: &mut Fields) {
        if self.is_empty() {
            return;
        }
        let names = self.0.iter().flat_map(|region| region.names.items());
        let mut choices: Vec<String> = names.cloned().chain([NONE.to_owned()]).collect();
        if choices.iter().any(|name| name.contains(WORD)) {
            choices.clear();
        }
        let field = Field::text(Scope::Star, choices, |of| {
            of.star.region().map_or(NONE.into(), Into::into)
        });
        fields.insert("star.region", field);
    }

    pub fn lay_out(&self, world_seed: Seed, galaxy_radius_ly: f64) -> RegionMap {
        let lay_out = |Region { label, row, .. }: &Region| {
            let seed = world_seed.child("region").child(*label);
            (seed, ragged(seed), row.size.map(|radii| radii * galaxy_radius_ly).or(row.size_ly))
        };
        RegionMap(self.0.iter().map(lay_out).collect())
    }

    pub fn name_at(
        &self,
        map: &RegionMap,
        star: &Star<'_>,
        words: Option<&Names>,
    ) -> Option<String> {
        let stray =
            |noise: &Noise, [x, y, z]: [f64; 3]| Self::RAGGEDNESS * f64::from(noise.get3(x, y, z));
        let holds = |(region, (_, noise, _)): &(&Region, &(Seed, Noise, Option<f64>))| {
            let is_inside = |(centre_ly, radius_ly): ([f64; 3], f64)| {
                let radii = distance(star.position_ly, centre_ly) / radius_ly;
                radii < 2.0 && radii < 1.0 + stray(noise, star.position_ly.map(|ly| ly / radius_ly))
            };
            region.row.centre_ly.zip(region.row.radius_ly).is_none_or(is_inside)
                && region.when.as_ref().is_none_or(|when| when.holds(&Subject::star(star)))
        };
        let (region, (seed, noise, size_ly)) = self.0.iter().zip(&map.0).find(holds)?;
        let cell = size_ly.map_or([0; 3], |size_ly| {
            let [x, y, z] = star.position_ly.map(|ly| ly / size_ly);
            nearest_cell(*seed, [x + stray(noise, [x, y, z]), y, z + stray(noise, [z, x, y])])
        });
        let name = region.names.pick(cell_seed(*seed, cell));
        if !name.contains(WORD) {
            return Some(name.clone());
        }
        Some(name.replace(WORD, &words?.word(*seed, cell_number(cell))))
    }
}

fn cell_seed(seed: Seed, cell: [i64; 3]) -> Seed {
    cell.into_iter().fold(seed, |seed, along| seed.derive(CELL, along as u64))
}

/// Each cell of a grid has a site within it, and a point belongs to the nearest.
///
/// Sites stay level with their cells' middles, so that a thin disc is one layer of cells.
fn nearest_cell(seed: Seed, point: [f64; 3]) -> [i64; 3] {
    let [x, y, z] = point.map(|along| along.round() as i64);
    let mut nearest = (f64::INFINITY, [x, y, z]);
    for step in 0..9 {
        let cell = [x.wrapping_add(step % 3 - 1), y, z.wrapping_add(step / 3 - 1)];
        let mut stream = cell_seed(seed, cell).stream();
        let [x, y, z] = cell.map(|along| along as f64);
        // Rows are staggered as bricks are, so that cells tend to hexagons and not to squares.
        let stagger = if cell[2] % 2 == 0 { 0.25 } else { -0.25 };
        let site = [x + stagger + stream.uniform(-0.3, 0.3), y, z + stream.uniform(-0.3, 0.3)];
        let apart = distance(point, site);
        nearest = if apart < nearest.0 { (apart, cell) } else { nearest };
    }
    nearest.1
}

/// No two cells within 128 of each other in the plane, and 32 above it, share a number.
fn cell_number([x, y, z]: [i64; 3]) -> u64 {
    ((y & 31) << 14 | (z & 127) << 7 | x & 127) as u64
}
