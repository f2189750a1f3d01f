//! A world file brings back the same universe, or is refused.

use pcg_gen::{Pack, Preset, Settings, World};

use crate::{json, systems, try_world};

fn saved(preset: Preset) -> (World, String) {
    let pack = "star.'odd \"one\"' = { weight = 30, mass_sun = [0.1, 0.30000000000000004] }\nblueprint.lava.remove = true";
    let world =
        try_world(&Settings::new(u64::MAX).preset(preset).galaxy("ring").stars(1 << 53), pack)
            .unwrap();
    let text = world.to_toml();
    (world, text)
}

fn open(text: &str) -> Result<World, String> {
    World::from_toml("world.toml", text.as_bytes(), &[]).map_err(|problems| problems.to_string())
}

#[test]
fn the_file_alone_gives_the_same_universe() {
    for &preset in Preset::ALL {
        let (world, text) = saved(preset);
        let resaved_on_windows = format!("\u{feff}# my notes\n{text}").replace('\n', "\r\n");
        let opened = open(&resaved_on_windows).unwrap();
        assert_eq!(opened.settings(), world.settings());
        assert!(
            systems(&world, 300)
                .zip(systems(&opened, 300))
                .all(|(old, new)| json(&old) == json(&new))
        );
        assert!(!opened.tables().contains(&["blueprint", "lava"]));
    }
}

#[test]
fn a_pack_layers_over_a_saved_world() {
    let pack = Pack::from_text("pack.toml", "star.'odd \"one\"'.class = 'Q'");
    let world =
        World::from_toml("world.toml", saved(Preset::Classic).1.as_bytes(), &[pack]).unwrap();
    assert!(world.stars().take(100).any(|star| star.class() == "Q"));
}

#[test]
fn a_cut_or_changed_file_is_refused() {
    let (_, text) = saved(Preset::Classic);
    let line_ends: Vec<usize> = text.trim_end().match_indices('\n').map(|(at, _)| at + 1).collect();
    for &end in line_ends.iter().rev().take(5).chain(line_ends.iter().step_by(line_ends.len() / 25))
    {
        assert!(open(&text[..end]).is_err(), "cut at byte {end}");
    }
    for (from, to, cause) in [
        ("0.30000000000000004", "0.3", "do not match its hash"),
        ("18446744073709551615", "18446744073709551614", "do not match its hash"),
        ("[star.red-dwarf]", "[stars.red-dwarf]", "damaged"),
        ("format = 2", "format = 99", "newer pcg"),
    ] {
        let refusal = open(&text.replacen(from, to, 1)).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(open("[star.x]\nweight = 1").unwrap_err().contains("not a world file"));
}

#[test]
fn the_first_edits_are_laid_out_as_in_a_new_file() {
    let (mut world, earlier) = saved(Preset::Realistic);
    let edit = pcg_gen::Edit::new().set("data.flag", "#ffaa00").set("data.debt", [1.5, 2.0, -3.0]);
    (8..12).for_each(|id: u64| world.edit(&id.into(), &edit).unwrap());
    let text = world.to_toml_over("world.toml", earlier.as_bytes()).unwrap();
    let section = |text: &str| text[text.find("\n[edits]\n").unwrap()..].to_owned();
    assert!(!earlier.contains("[edits]"));
    assert_eq!(section(&text), section(&world.to_toml()));
    assert!(open(&text).unwrap().edits().eq(world.edits()));
}
