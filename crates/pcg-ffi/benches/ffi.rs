//! Stars in bulk through the C interface, against the same array filled from Rust.

#![allow(unsafe_code, reason = "it calls the C interface")]

use std::ffi::CString;
use std::hint::black_box;
use std::ptr;

use pcg_benches::Contest;
use pcg_ffi::{PcgStar, PcgStatus, pcg_stars, pcg_world_free, pcg_world_open};
use pcg_gen::{Origin, Preset, Rgb, Settings, Star, World};

const COUNT: usize = 10_000;

fn point(star: &Star<'_>, origin: &Origin) -> PcgStar {
    let Rgb([red, green, blue]) = star.color();
    PcgStar {
        id: star.id,
        position: origin.to_local(star.position_ly),
        luminosity_sun: star.luminosity_sun as f32,
        temperature_k: star.temperature_k as f32,
        radius_sun: star.radius_sun as f32,
        mass_sun: star.mass_sun as f32,
        color: [red, green, blue, u8::MAX],
    }
}

fn main() {
    for preset in [Preset::Realistic, Preset::Classic] {
        let world = World::new(&Settings::new(42).preset(preset), &[]).unwrap();
        let (mut stars, origin) = (Vec::with_capacity(COUNT), black_box(Origin::new([0.0; 3])));
        let from_rust = || {
            stars.clear();
            stars.extend(world.stars().take(COUNT).map(|star| point(&star, &origin)));
            black_box(&stars);
        };

        let options = CString::new(format!(r#"{{"seed": 42, "preset": "{preset}"}}"#)).unwrap();
        let (mut world, mut written, mut room) = (ptr::null_mut(), 0, Vec::with_capacity(COUNT));
        // SAFETY: the world is open until it is freed, and `room` has space for `COUNT`.
        unsafe {
            assert_eq!(pcg_world_open(options.as_ptr(), &mut world), PcgStatus::Ok);
            let (none, stars) = (ptr::null(), room.as_mut_ptr());
            let from_c = || pcg_stars(world, 1, none, ptr::null(), stars, COUNT, &mut written);
            Contest::new(format!("ffi {preset}")).enter("Rust", from_rust).enter("C", from_c).run();
            pcg_world_free(world);
        }
    }
}
