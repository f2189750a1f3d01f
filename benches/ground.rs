//! Tiles of each blueprint's ground, against one layer of noise of the same size.

use std::hint::black_box;
use std::time::{Duration, Instant};

use pcg_benches::Contest;
use pcg_noise::{Basis, Noise};
use pcg_surface::terrain::{Area, Direction, Terrain, TileId, Water};
use pcg_surface::{Blueprints, Overrides, Style, Surface};

const SIDE: usize = 256;

/// On a planet of Earth's size, their samples are about 1 km, 40 m and 1 m apart.
const ZOOMS: [u32; 3] = [5, 10, 15];

fn terrain(style: &Style) -> Terrain {
    Surface::new(style).terrain().unwrap()
}

/// Three places on land, far apart. The sea is quicker.
fn dry_places(terrain: &Terrain) -> [Direction; 3] {
    let mut points = terrain.points_at(&Vec::from_iter(Direction::spread(500)), 1e5).unwrap();
    points.retain(|point| point.sample.water == Water::Dry);
    [1, 3, 5].map(|sixths| points[points.len() * sixths / 6].direction)
}

fn time_tile(terrain: &Terrain, place: Direction, zoom: u32) -> Duration {
    let area = Area::tile(TileId::containing(place, zoom).unwrap(), SIDE as u32).unwrap();
    let start = Instant::now();
    black_box(terrain.grid(&area).unwrap());
    start.elapsed()
}

/// The mean time of a tile at the slowest zoom. The planet is new, so only ancestors are cached.
fn time_slowest_zoom(style: &Style, places: [Direction; 3]) -> Duration {
    let terrain = terrain(style);
    let after_parent = |place, zoom| {
        time_tile(&terrain, place, zoom - 1);
        time_tile(&terrain, place, zoom)
    };
    let mean = |zoom| places.iter().map(|&place| after_parent(place, zoom)).sum::<Duration>() / 3;
    ZOOMS.into_iter().map(mean).max().unwrap()
}

fn main() {
    let mut contest = Contest::new("tile");
    let noise = Noise::builder(Basis::Simplex).frequency(0.037).octaves(6).build(1).unwrap();
    let [x, y, z] = [1, SIDE, SIDE * SIDE]
        .map(|step| Vec::from_iter((0..SIDE * SIDE).map(|at| (at / step % SIDE) as f64)));
    let mut layer = vec![0.0; SIDE * SIDE];
    contest.enter("6-octave simplex layer", move || noise.fill3(&x, &y, &z, black_box(&mut layer)));

    let blueprints = Blueprints::built_in().unwrap();
    for id in ["barren", "desert", "ice", "lava", "ocean", "terran", "toxic"] {
        let style = blueprints.typical_style(id, 1.into(), &Overrides::new()).unwrap();
        let places = dry_places(&terrain(&style));
        if id == "terran" {
            let style = style.clone();
            contest.enter("first", move || time_tile(&terrain(&style), places[1], ZOOMS[1]));
        }
        contest.enter_part(&format!("blueprint {id}"), move || time_slowest_zoom(&style, places));
    }
    contest.run();
}
