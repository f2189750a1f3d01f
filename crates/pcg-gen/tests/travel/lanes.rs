//! The lane graph, and the minimum separation.

use pcg_gen::{Lane, LaneStyle, MAX_MAP_STARS, Pack, Settings, World, distance};

use crate::{custom, every_shape, flat_disc, positions};

/// The length of the minimum spanning tree, by Prim's method.
fn least_length(positions: &[[f64; 3]]) -> f64 {
    let mut outside: Vec<([f64; 3], f64)> =
        positions.iter().map(|&at| (at, f64::INFINITY)).collect();
    let (mut last, mut total) = (outside.swap_remove(0).0, 0.0);
    while !outside.is_empty() {
        outside.iter_mut().for_each(|(at, gap)| *gap = gap.min(distance(*at, last)));
        let next =
            (0..outside.len()).min_by(|&a, &b| outside[a].1.total_cmp(&outside[b].1)).unwrap();
        total += outside[next].1;
        last = outside.swap_remove(next).0;
    }
    total
}

fn is_connected(lanes: &[Lane], count: usize) -> bool {
    let mut groups: Vec<usize> = (0..=count).collect();
    for lane in lanes {
        let (old, new) = (groups[lane.from as usize], groups[lane.to as usize]);
        groups.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
    }
    groups[1..].iter().all(|&group| group == groups[1])
}

#[test]
fn every_style_connects_every_star_and_includes_the_last() {
    for world in [1, 2, 400].into_iter().flat_map(|stars| every_shape(1, stars)) {
        let positions = positions(&world);
        let [tree, sparse, dense] = [LaneStyle::Tree, LaneStyle::Sparse, LaneStyle::Dense]
            .map(|style| world.lanes(style).unwrap());
        assert!(is_connected(&tree, positions.len()) && tree.len() + 1 == positions.len());
        let length: f64 = tree.iter().map(|lane| lane.length_ly).sum();
        assert!((length - least_length(&positions)).abs() <= 1e-9 * length);
        for (fewer, more) in [(&tree, &sparse), (&sparse, &dense)] {
            assert!(fewer.iter().all(|lane| more.contains(lane)));
            assert!(fewer.len() < more.len() || positions.len() < 3);
        }
        assert!(dense.is_sorted_by(|a, b| (a.from, a.to) < (b.from, b.to)));
    }
}

#[test]
fn lanes_never_cross_on_a_flat_map() {
    let world = custom(2, 400, &flat_disc());
    let (positions, lanes) = (positions(&world), world.lanes(LaneStyle::Dense).unwrap());
    let ends = |lane: &Lane| [lane.from, lane.to].map(|id| positions[id as usize - 1]);
    let divides = |line: &Lane, other: &Lane| {
        let [a, b] = ends(line);
        let sides =
            ends(other).map(|c| (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]));
        sides[0] * sides[1] < 0.0
    };
    assert!(
        lanes
            .iter()
            .all(|one| lanes.iter().all(|other| !(divides(one, other) && divides(other, one))))
    );
}

#[test]
fn stars_keep_apart_and_lower_ids_keep_their_places() {
    let spaced = |stars: u64, ly: f64| {
        custom(3, stars, &format!("min_separation_ly = {ly}\n{}", flat_disc()))
    };
    let plain = positions(&spaced(800, 0.0));
    // The last is far more than the disc has room for.
    for separation_ly in [3.0, 12.0, 1e6] {
        let world = spaced(800, separation_ly);
        let apart = positions(&world);
        let is_clear =
            |at: usize, place| apart[..at].iter().all(|&low| distance(low, place) >= separation_ly);
        for at in 0..apart.len() {
            assert!(is_clear(at, apart[at]));
            assert_eq!(apart[at] == plain[at], is_clear(at, plain[at]));
        }
        assert_eq!(positions(&spaced(300, separation_ly)), apart[..300]);
        let saved = World::from_toml("world.toml", world.to_toml().as_bytes(), &[]).unwrap();
        assert_eq!(positions(&saved), apart);
    }
}

#[test]
fn large_galaxies_are_refused() {
    let settings = Settings::new(1).stars(MAX_MAP_STARS + 1);
    let refusal = World::new(&settings, &[]).unwrap().lanes(LaneStyle::Tree).unwrap_err();
    assert_eq!(refusal.limit, MAX_MAP_STARS);
    let pack = Pack::from_text("apart.toml", "galaxy.spiral.min_separation_ly = 1");
    let message = World::new(&settings, &[pack]).unwrap_err().to_string();
    assert!(message.contains("apart.toml:1") && message.contains("200000"), "{message}");
}

#[test]
fn laying_lanes_reports_progress_and_can_be_stopped() {
    let (world, style, mut shares) = (custom(2, 400, &flat_disc()), LaneStyle::Sparse, Vec::new());
    let lanes = world.lanes_while(style, &mut |share| {
        shares.push(share);
        true
    });
    assert_eq!(lanes.unwrap(), world.lanes(style).ok());
    assert!(shares.is_sorted() && shares[0] == 0.0 && shares[shares.len() - 1] > 0.5);
    assert_eq!(world.lanes_while(style, &mut |share| share < 0.5).unwrap(), None);
}
