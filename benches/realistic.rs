//! Realistic systems against the `planet_generator` crate, whose galaxy is set up outside the timing.

use std::hint::black_box;

use pcg_benches::{Contest, generate_systems, in_batches};
use pcg_gen::{Settings, World};
use planet_generator::prelude as peer;

const SYSTEMS: u16 = 100;

fn main() {
    let world = World::new(&Settings::new(42).galaxy("milky-way"), &[]).unwrap();

    let settings = peer::GenerationSettings {
        seed: "42".into(),
        universe: peer::UniverseSettings { use_ours: true, ..Default::default() },
        galaxy: peer::GalaxySettings { use_ours: true, ..Default::default() },
        ..Default::default()
    };
    let notes = &mut peer::Diagnostics::default();
    let universe = peer::Universe::generate(&settings, notes);
    let neighbourhood = peer::GalacticNeighborhood::generate(universe, &settings, notes);
    let mut galaxy = peer::Galaxy::generate(neighbourhood, 0, &settings);
    let place = peer::SpaceCoordinates::new(0, 0, 0);
    let sector = galaxy.get_division_at_level(place, 1).unwrap().clone();
    let hex = galaxy.get_hex(place).unwrap().clone();
    let theirs = || {
        for index in 0..SYSTEMS {
            black_box(
                peer::StarSystem::generate(index, place, &hex, &sector, &mut galaxy).unwrap(),
            );
        }
    };
    Contest::new("realistic")
        .enter("pcg", in_batches(SYSTEMS.into(), |ids| generate_systems(&world, ids)))
        .enter("planet_generator", theirs)
        .run();
}
