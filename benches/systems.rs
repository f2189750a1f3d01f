//! Classic systems against a plain transcription, two threads against one, and far stars against near.

use std::hint::black_box;
use std::ops::Range;
use std::thread;

use pcg_benches::plain::Plain;
use pcg_benches::{Contest, generate_systems, in_batches};
use pcg_gen::{Preset, Settings, World};

const FAR_STAR: u64 = 400_000_000_000;

fn world(preset: Preset) -> World {
    World::new(&Settings::new(42).preset(preset).stars(FAR_STAR), &[]).unwrap()
}

fn classic() {
    let world = world(Preset::Classic);
    let plain = Plain::new(world.tables());
    let transcribed = |ids: Range<u64>| ids.for_each(|id| drop(black_box(plain.system(42, id))));
    Contest::new("classic")
        .enter("pcg", in_batches(500, |ids| generate_systems(&world, ids)))
        .enter("plain transcription", in_batches(500, transcribed))
        .run();
}

fn threads() {
    let world = world(Preset::Realistic);
    let in_halves = |ids: Range<u64>| {
        let middle = ids.start.midpoint(ids.end);
        thread::scope(|scope| {
            scope.spawn(|| generate_systems(&world, ids.start..middle));
            generate_systems(&world, middle..ids.end);
        });
    };
    Contest::new("threads")
        .enter("one thread", in_batches(4000, |ids| generate_systems(&world, ids)))
        .enter("two threads", in_batches(4000, in_halves))
        .run();
}

fn far_stars() {
    let world = world(Preset::Realistic);
    let star = |id: u64| drop(black_box(world.star(black_box(id))));
    Contest::new("star").enter("star 9", || star(9)).enter("star 4e11", || star(FAR_STAR)).run();
    // One star may be of a cheap type and the other dear, so runs of stars are compared too.
    Contest::new("stars")
        .enter("the first 1000", || (1..=1000).for_each(star))
        .enter("the last 1000", || (FAR_STAR - 999..=FAR_STAR).for_each(star))
        .run();
}

fn main() {
    classic();
    threads();
    far_stars();
}
