//! Neighbours, routes, skies and searches, against smaller galaxies and against plain generation.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::Instant;

use pcg_benches::Contest;
use pcg_gen::{Edition, Finder, Preset, RouteOptions, Settings, SkyOptions, World};

const NEIGHBOURS: u64 = 1000;
/// Searches are centred on this many stars, so they go where the stars are.
const PLACES: u64 = 16;
const HUGE: u64 = 400_000_000_000;
const SUN_LY: [f64; 3] = [26_490.0, 68.0, 0.0];
const MAX_MB: f64 = 200.0;

fn world(preset: Preset, galaxy: &str, stars: u64) -> World {
    World::new(&Settings::new(42).preset(preset).galaxy(galaxy).stars(stars), &[]).unwrap()
}

fn places(world: &World) -> Vec<[f64; 3]> {
    (1..=PLACES).map(|id| world.star(id).unwrap().position_ly).collect()
}

fn nearest_to_each(world: &World, places: &[[f64; 3]]) {
    for &place in places {
        black_box(world.nearest(black_box(place), NEIGHBOURS).unwrap());
    }
}

fn generate(world: &World, ids: impl Iterator<Item = u64>) {
    for id in ids {
        black_box(&world.star(black_box(id)).unwrap());
    }
}

fn near(preset: Preset, galaxy: &str) {
    let [small, huge] = [1_000_000, HUGE].map(|stars| world(preset, galaxy, stars));
    let places = places(&huge);
    let found = places.iter().flat_map(|&place| huge.nearest(place, NEIGHBOURS).unwrap());
    let ids: Vec<u64> = found.map(|star| star.id).collect();
    Contest::new(format!("near/{preset} {galaxy}"))
        .enter("among 1e6", || nearest_to_each(&small, &places))
        .enter("among 4e11", || nearest_to_each(&huge, &places))
        .enter("1,000 stars by id", || generate(&huge, ids.iter().copied()))
        .run();
}

fn route() {
    let milky_way = World::new(&Settings::new(42).galaxy("milky-way"), &[]).unwrap();
    let star_at = |place| milky_way.nearest(place, 1).unwrap()[0].id;
    let ([x, y, z], options) = (SUN_LY, RouteOptions::new(50.0).fast(true));
    let [from, inward, outward] = [x, x - 20_000.0, x + 20_000.0].map(|x| star_at([x, y, z]));
    let huge = world(Preset::Realistic, "milky-way", HUGE);
    let places: Vec<[f64; 3]> = huge.stars().take(20).map(|star| star.position_ly).collect();
    Contest::new("route")
        .enter("inward", || milky_way.route(from, inward, options).unwrap())
        .enter("outward", || milky_way.route(from, outward, options).unwrap())
        .enter("20 searches for 1,000 neighbours", || nearest_to_each(&huge, &places))
        .run();
    check_memory("route");
}

fn sky() {
    let settings = Settings::new(42).galaxy("milky-way");
    // Each quarter of the circle has one arm, so these five stand for twenty.
    let time_at = |place: u32| {
        let (sin, cos) = pcg_core::math::sin_cos(TAU * f64::from(place) / 20.0);
        let options = SkyOptions::at_point([SUN_LY[0] * cos, SUN_LY[1], SUN_LY[0] * sin]);
        let (world, start) = (World::new(&settings, &[]).unwrap(), Instant::now());
        black_box(world.sky(&options).unwrap());
        start.elapsed() / 5
    };
    let first = World::new(&settings.clone().edition(Edition::FIRST), &[]).unwrap();
    Contest::new("sky")
        .enter_part("the Sun's circle", || (0..5).map(time_at).sum())
        .enter("2,000,000 stars of edition 1 by id", || generate(&first, 1..=2_000_000))
        .run();
    check_memory("sky");
}

fn check_memory(work: &str) {
    if let Some(peak_mb) = peak_memory_mb() {
        eprintln!("{work}: the whole process has needed {peak_mb:.1} MB, of {MAX_MB} allowed");
        assert!(peak_mb < MAX_MB);
    }
}

/// Only Linux tells.
fn peak_memory_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    Some(rest.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn find(preset: Preset) {
    const STARS: u64 = 20_000;
    let world = world(preset, "spiral", HUGE);
    let common = world.query("star.class == 'G' && star.mass_sun > 0.9").unwrap();
    // Listing bodies means generating the planets of each star that passes, so few do here.
    let rare = world.query("star.class == 'G' && star.from_centre_ly < 100").unwrap();
    let mut finder = Finder::new(&world, &common);
    Contest::new(format!("find/{preset}"))
        .enter("stars", || (1..=STARS).filter(|&id| finder.matches(id)).count())
        .enter("bodies", || world.find(&rare, 1..=STARS).count())
        .enter("generating the stars", || generate(&world, 1..=STARS))
        .run();
}

fn main() {
    // First, so that the peak of memory is theirs.
    route();
    sky();
    near(Preset::Realistic, "spiral");
    near(Preset::Realistic, "milky-way");
    near(Preset::Classic, "spiral");
    find(Preset::Realistic);
    find(Preset::Classic);
}
