//! Systems of the `frontier` pack against bare ones, and the last asteroid against the first.

use std::hint::black_box;

use pcg_benches::Contest;
use pcg_gen::{Member, Pack, Settings, World};

const SYSTEMS: u64 = 500;

fn main() {
    let settings = Settings::new(42).stars(400_000_000_000);
    let bare = World::new(&settings, &[]).unwrap();
    let frontier = World::new(&settings, &[Pack::shipped("frontier")]).unwrap();

    let [mut peopled, mut whole, mut json] =
        ["peopled systems", "systems with entities", "systems as JSON"].map(Contest::new);
    for (name, world) in [("bare", &bare), ("frontier", &frontier)] {
        let systems = move || (1..=SYSTEMS).map(|id| world.system(id).unwrap());
        peopled.enter(name, || pcg_benches::generate_systems(world, 1..SYSTEMS + 1));
        whole.enter(name, move || {
            systems().for_each(|it| it.hosts().for_each(|it| drop(black_box(it.entities()))));
        });
        json.enter(name, move || systems().for_each(|it| drop(black_box(serde_json::to_vec(&it)))));
    }
    [peopled, whole, json].iter_mut().for_each(Contest::run);

    let mut systems = (1..).map(|id| frontier.system(id).unwrap());
    let system = systems.find(|system| !system.belts.is_empty()).unwrap();
    let belt = system.object(Member::Belt(1)).unwrap();
    let orbit = |number| belt.entity("asteroid", black_box(number)).unwrap().orbit();
    let last = belt.entity_count("asteroid");
    Contest::new("asteroid")
        .enter("the first", || orbit(1))
        .enter("the last", || orbit(last))
        .run();
}
