//! The peer of `stars.py`: the same array, filled from Rust.
//!
//! For each line `PRESET COUNT` of stdin, it prints the seconds that so many stars took.

use std::error::Error;
use std::hint::black_box;
use std::io;
use std::time::Instant;

use pcg_gen::{Settings, World};

fn main() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let line = line?;
        let (preset, count) = line.split_once(' ').ok_or("give a preset and a count")?;
        let count: usize = count.parse()?;
        let world = World::new(&Settings::new(42).preset(preset.parse()?).stars(1 << 30), &[])?;
        let start = Instant::now();
        let mut stars = Vec::with_capacity(count);
        stars.extend(world.stars().take(count).map(|it| {
            let numbers = [it.mass_sun, it.radius_sun, it.temperature_k, it.luminosity_sun];
            (it.id, it.position_ly, numbers, it.color())
        }));
        black_box(&stars);
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
