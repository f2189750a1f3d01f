//! Lookups of edited systems, among 100,000 of them, against the same in a world with no edits.

use std::hint::black_box;

use pcg_benches::Contest;
use pcg_gen::{Edit, Member, Settings, World};

const EDITS: usize = 100_000;
const NEIGHBOURS: u64 = 1000;

fn main() {
    let plain = World::new(&Settings::new(42).stars(400_000_000_000), &[]).unwrap();
    let centre = plain.star(1).unwrap().position_ly;
    let near = plain.nearest(centre, NEIGHBOURS).unwrap().into_iter().map(|star| star.id);
    let ids: Vec<u64> = near.chain((2..).step_by(10)).take(EDITS).collect();
    let mut edited = plain.clone();
    for &id in &ids {
        let (member, edit) = match plain.system(id).unwrap().planets.is_empty() {
            true => (Member::Star, Edit::new().set("data.visited", true)),
            false => (Member::Planet(1), Edit::new().set("population", 4000)),
        };
        edited.edit(&plain.address(id, member), &edit).unwrap();
    }
    assert_eq!(edited.edits().count(), EDITS);

    let [mut stars, mut systems, mut nearest] =
        ["edited stars", "edited systems", "edited near"].map(Contest::new);
    for (name, world) in [("no edits", &plain), ("100,000 edits", &edited)] {
        let spread = |step: usize| ids.iter().copied().step_by(step);
        stars.enter(name, move || spread(7).for_each(|id| drop(black_box(world.star(id)))));
        let mut system = world.system(1).unwrap();
        systems.enter(name, move || {
            spread(97).for_each(|id| world.system_into(id, black_box(&mut system)).unwrap());
        });
        nearest.enter(name, move || world.nearest(black_box(centre), NEIGHBOURS));
    }
    [stars, systems, nearest].iter_mut().for_each(Contest::run);
}
