//! Level methods: wave function collapse against its peers, cellular steps, and scaling.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::num::NonZero;
use std::sync::Arc;

use direction::CardinalDirectionTable;
use ghx_proc_gen::generator::RngMode;
use ghx_proc_gen::generator::builder::GeneratorBuilder;
use ghx_proc_gen::generator::model::ModelCollection;
use ghx_proc_gen::generator::rules::RulesBuilder;
use ghx_proc_gen::generator::socket::{SocketCollection, SocketsCartesian2D};
use ghx_proc_gen::ghx_grid::cartesian::coordinates::Cartesian2D;
use ghx_proc_gen::ghx_grid::cartesian::grid::CartesianGrid;
use pcg_benches::Contest;
use pcg_core::{Draw, Seed};
use pcg_level::cave::{Automaton, Rule};
use pcg_level::wfc::{Model, Rules};
use pcg_level::{Grid, Recipes, Request, Size, Tile};
use rand08::SeedableRng;
use rand08::rngs::SmallRng;

const WAVE_SIDE: u32 = 64;
const SAMPLE: &str = "############## #....####....# #............# #....####....# #....####....# \
                      ##.#######.### ##.#######.### ##.........### ##.###.####### #....#.####### \
                      #......####### #....######### ##############";

/// A weight, and the sockets of the north, east, south and west faces. Equal sockets fit.
type Pattern = (u32, [usize; 4]);

/// Work that gets a new seed each time.
fn seeded<T>(mut work: impl FnMut(u64) -> T) -> impl FnMut() -> T {
    let mut seed = 0;
    move || {
        seed += 1;
        work(seed)
    }
}

fn sample_model() -> Model {
    Model::overlapping(&SAMPLE.parse().unwrap(), 3, false, true).unwrap()
}

fn overlapping_patterns() -> Vec<Pattern> {
    let mut sockets = BTreeMap::new();
    let mut socket = |grid: &Grid, [left, top]: [i32; 2], extent: &str| {
        let cells = extent.parse::<Size>().unwrap().cells();
        let face: Vec<Tile> = cells.map(|[x, y]| grid[[left + x, top + y]]).collect();
        let next = sockets.len();
        *sockets.entry(face).or_insert(next)
    };
    let faces = [([0, 0], "3x2"), ([1, 0], "2x3"), ([0, 1], "3x2"), ([0, 0], "2x3")];
    let pattern = |(grid, weight): &(Grid, f64)| {
        (*weight as u32, faces.map(|(corner, extent)| socket(grid, corner, extent)))
    };
    sample_model().patterns().iter().map(pattern).collect()
}

/// Every way that a road can meet a tile's sides, but for dead ends.
fn road_patterns() -> Vec<Pattern> {
    let roads = (0..16usize).filter(|sides| sides.count_ones() != 1);
    roads
        .map(|sides| (5 - sides.count_ones(), [0, 1, 2, 3].map(|side| sides >> side & 1)))
        .collect()
}

/// Each solver gets the same rules, compiled beforehand, and must return a whole grid.
fn collapse(name: &str, patterns: &[Pattern]) {
    let fits =
        |a: usize, b: usize, side: usize| patterns[a].1[side] == patterns[b].1[(side + 2) % 4];
    let weights: Vec<f64> = patterns.iter().map(|pattern| pattern.0.into()).collect();
    let ours = Rules::new(&weights, |a, b, axis| fits(a, b, axis + 1)).unwrap();
    let size = Size::new(WAVE_SIDE, WAVE_SIDE).unwrap();
    let pcg = seeded(|seed| ours.solve(size, &[], 100_000, seed.into()).unwrap());

    let describe = |a: usize| {
        let allowed =
            |side| (0..patterns.len()).filter(|&b| fits(a, b, side)).map(|b| b as u32).collect();
        let sides = CardinalDirectionTable::new_array([0, 1, 2, 3].map(allowed));
        wfc::PatternDescription::new(NonZero::new(patterns[a].0), sides)
    };
    let stats = wfc::GlobalStats::new((0..patterns.len()).map(describe).collect());
    let (mut context, mut wave) =
        (wfc::Context::new(), wfc::Wave::new(wfc::Size::new(WAVE_SIDE, WAVE_SIDE)));
    let wfc = seeded(|seed| {
        let mut rng = SmallRng::seed_from_u64(seed);
        wfc::RunBorrow::new_wrap(&mut context, &mut wave, &stats, wfc::wrap::WrapNone, &mut rng)
            .collapse_retrying(wfc::retry::Forever, &mut rng);
    });

    let (mut collection, mut models) =
        (SocketCollection::new(), ModelCollection::<Cartesian2D>::new());
    let sockets: Vec<_> = (0..4 * patterns.len()).map(|_| collection.create()).collect();
    for &socket in &sockets {
        collection.add_connection(socket, [socket]);
    }
    for &(weight, faces) in patterns {
        let [y_pos, x_pos, y_neg, x_neg] = faces.map(|face| sockets[face]);
        models
            .create(SocketsCartesian2D::Simple { x_pos, x_neg, y_pos, y_neg })
            .with_weight(weight as f32);
    }
    let rules = Arc::new(RulesBuilder::new_cartesian_2d(models, collection).build().unwrap());
    let ghx = seeded(|seed| {
        let builder = GeneratorBuilder::new()
            .with_shared_rules(rules.clone())
            .with_grid(CartesianGrid::new_cartesian_2d(WAVE_SIDE, WAVE_SIDE, false, false));
        let builder = builder.with_rng(RngMode::Seeded(seed)).with_max_retry_count(10_000);
        builder.build().unwrap().generate_grid().unwrap()
    });
    Contest::new(format!("wfc/{name}"))
        .enter("pcg", pcg)
        .enter("wfc", wfc)
        .enter("ghx_proc_gen", ghx)
        .run();
}

fn cellular() {
    const SIDE: usize = 512;
    let (size, mut stream) = (Size::new(SIDE as u32, SIDE as u32).unwrap(), Seed::new(1).stream());
    let noise = Grid::from_fn(size, |_| stream.chance(0.5));
    let mut ours = Automaton::new(size, |cell| noise[cell]);

    // A byte to a cell with a blank rim, and any rule as a table: no branches and no allocation.
    let mut cells = vec![[0u8; SIDE + 2]; SIDE + 2];
    size.cells().for_each(|[x, y]| cells[y as usize + 1][x as usize + 1] = noise[[x, y]].into());
    let mut next = cells.clone();
    let rule: [[u8; 9]; 2] = black_box([[0, 0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 0, 1, 1, 1, 1, 1]]);
    let mut plain_step = |cells: &mut Vec<[u8; SIDE + 2]>| {
        for y in 1..=SIDE {
            let (above, row, below) = (&cells[y - 1], &cells[y], &cells[y + 1]);
            for x in 1..=SIDE {
                let three = |row: &[u8; SIDE + 2]| row[x - 1] + row[x] + row[x + 1];
                let neighbours = three(above) + row[x - 1] + row[x + 1] + three(below);
                next[y][x] = rule[usize::from(row[x])][usize::from(neighbours)];
            }
        }
        std::mem::swap(cells, &mut next);
    };
    plain_step(&mut cells);
    ours.step(Rule::CAVE);
    assert!(
        size.cells()
            .all(|[x, y]| ours.is_alive([x, y]) == (cells[y as usize + 1][x as usize + 1] == 1))
    );
    Contest::new("cellular")
        .enter("pcg", || black_box(&mut ours).step(black_box(Rule::CAVE)))
        .enter("plain loop", || plain_step(black_box(&mut cells)))
        .run();
}

/// Whole recipes, with their joining, populating and proof of playability.
fn scaling() {
    let recipes = Recipes::built_in().unwrap();
    let (maps, stages) = (["200x128", "640x400"], ["400x16", "4000x16"]);
    let ids = ["bsp", "cave", "wang", "wfc", "wfc-tiled"].map(|id| (id, maps));
    for (id, sizes) in ids.into_iter().chain([("chunks", stages), ("rhythm", stages)]) {
        let mut contest = Contest::new(format!("scale/{id}"));
        for (size, name) in sizes.into_iter().zip(["a tenth of the cells", "pcg"]) {
            let (recipe, size) = (recipes.get(id).unwrap(), size.parse().unwrap());
            contest.enter(
                name,
                seeded(move |seed| recipe.generate(&Request::new(seed).size(size)).unwrap()),
            );
        }
        contest.run();
    }
}

fn main() {
    collapse("overlapping", &overlapping_patterns());
    collapse("tiled", &road_patterns());
    cellular();
    scaling();
}
