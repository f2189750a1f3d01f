//! Usage: `loops stars|systems COUNT [WORLD]`. Prints the nanoseconds that making so many took.
//!
//! It is built against the first release too, so it uses only what that offered.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use pcg_gen::{Settings, World};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, what, count, file @ ..] = &arguments[..] else {
        return Err("too few arguments".into());
    };
    let world = match file.first() {
        Some(path) => World::open(path, &[])?,
        None => World::new(&Settings::new(42).stars(400_000_000_000), &[])?,
    };
    let (count, mut system, start) = (count.parse()?, world.system(1)?, Instant::now());
    match what.as_str() {
        "stars" => (1..=count).try_for_each(|id| black_box(world.star(id)).map(drop))?,
        _ => (1..=count).try_for_each(|id| world.system_into(id, black_box(&mut system)))?,
    }
    println!("{}", start.elapsed().as_nanos());
    Ok(())
}
