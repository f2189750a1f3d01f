//! How much large jobs hold at once. Counting allocations needs a test program of its own.

use allocation_counter::measure;
use pcg_api::ops::Spawning;
use pcg_gen::{Address, Edit, Pack, Settings, Tables, World};

fn world(pack: &str) -> World {
    World::new(&Settings::new(1).stars(1_000_000), &[Pack::from_text("pack.toml", pack)]).unwrap()
}

#[test]
fn a_wave_counts_its_arrivals_without_holding_them() {
    let world = world(
        "director.d = { table = 't', threat_per_minute = [[0, 96]] }
         table.t.entries = { imp.cost = 0.0009765625, rat.cost = 0.0009765625 }",
    );
    let mut spawning = Spawning::new(&world, None).unwrap();
    let (pacing, mut waves) = (spawning.pacing("d").unwrap(), Vec::new());
    let held = measure(|| waves = spawning.waves("d", pacing, 2, &[]).unwrap()).bytes_max;
    assert_eq!(waves.len(), 2);
    for wave in waves {
        let arrivals = wave.spawned.values().sum::<u64>();
        assert!(arrivals.abs_diff(96 * 1024) <= 1 && wave.threat == arrivals as f64 / 1024.0);
    }
    assert!(held < 20_000, "{held} bytes");
}

#[test]
fn a_trait_copies_no_table_for_each_star() {
    let [small, large] = [2, 500].map(|size| {
        let row = |at| format!("table.t0.entries.f{at:03} = 1\ntable.t{at}.entries.x = 1\n");
        let rows: String = (1..size).map(row).collect();
        let world = world(&format!("trait.faith = {{ on = 'star', table = 't0' }}\n{rows}"));
        let query = world.query("star.traits.faith == 'f001'").unwrap();
        let count = |ids| measure(|| assert!(world.find(&query, ids).count() < 100_000));
        count(1..=1);
        count(1..=2000).bytes_total / 2000
    });
    assert!(large <= small + 100, "{small} bytes for each star, then {large}");
}

#[test]
fn loaded_rows_take_memory_in_step_with_their_values() {
    let row =
        |at| format!("w{at} = {{ stats.damage = [1, 5], parts = {{ hilt = 'a', tip = 'a' }} }}\n");
    let text = format!("[table.arms.entries]\n{}", (0..5000).map(row).collect::<String>());
    let mut tables = Tables::new();
    let held =
        measure(|| tables.layer(&Pack::from_text("arms.toml", &text), &mut Default::default()));
    assert_eq!(tables.keys(&["table", "arms", "entries"]).count(), 5000);
    assert!(held.bytes_current < 5000 * 1200 && held.bytes_max < 5000 * 2500, "{held:?}");
}

#[test]
fn opening_a_world_takes_little_memory_for_each_edit() {
    let [few, many] = [10_000, 20_000].map(|count| {
        let edit =
            |id: u64| (Address::from(id), Edit::new().set("data.owner", format!("Ada {id}")));
        let (mut world, edits) = (world(""), Vec::from_iter((1..=count).map(edit)));
        world.edit_all(edits.iter().map(|(address, edit)| (address, edit))).unwrap();
        let (text, mut opened) = (world.to_toml(), None);
        let held = measure(|| opened = World::from_toml("", text.as_bytes(), &[]).ok()).bytes_max;
        assert!(opened.unwrap().edits().eq(world.edits()));
        held
    });
    assert!(many - few < 10_000 * 500, "{few} bytes, then {many}");
}
