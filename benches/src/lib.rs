//! What the benchmarks share. `targets/` says which are compared, and the ratio each must reach.

pub mod plain;
mod timing;

use std::hint::black_box;
use std::ops::Range;

use pcg_gen::World;
pub use timing::Contest;

/// Work on batches of ids that never repeat, so that no branch pattern can be learnt.
pub fn in_batches(size: u64, work: impl Fn(Range<u64>)) -> impl FnMut() {
    let mut next = 1;
    move || {
        next += size;
        work(next - size..next);
    }
}

/// Generates whole systems as a game's loop would, reusing one record.
pub fn generate_systems(world: &World, ids: Range<u64>) {
    let mut system = world.system(ids.start).expect("a star of the world");
    for id in ids.skip(1) {
        world.system_into(id, &mut system).expect("a star of the world");
        black_box(&system);
    }
}

/// This crate depends on every library, so it is where the guide's snippets are run.
#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct Guide;
