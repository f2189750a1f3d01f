//! Checks that need `clingo` or Tiled. `.ci/levels` installs both and runs these.

use std::fs;
use std::path::Path;
use std::process::Command;

use pcg_level::asp::{Answer, Clingo, Program};
use pcg_level::{Error, render};

use crate::learn::pixels;
use crate::*;

fn solve(program: &str, seconds: u8) -> Result<Answer> {
    Clingo::default().solve(&Program::new(program)?, size("7x5"), legend(), seconds, 1.into())
}

#[test]
#[ignore = "needs clingo"]
fn asp_levels_vary_repeat_and_are_connected() {
    let level = |seed| BUILT_IN.get("asp").unwrap().generate(&Request::new(seed)).unwrap();
    let levels: Vec<Level> = seeds(20).map(level).collect();
    assert!(levels.iter().all(|level| level.verify() && is_one_region(level.tiles())));
    assert_eq!(BTreeSet::from_iter(levels.iter().map(|level| level.tiles().to_string())).len(), 20);
    assert_eq!(levels[3], level(Seed::new(3)));
}

#[test]
#[ignore = "needs clingo"]
fn a_floor_loop_cut_off_from_the_start_is_not_reachable() {
    let rows = tables("").rows::<serde_json::Value>("step", &mut pcg_data::Problems::new());
    // A ring of floor round (4,2), whose only way to the start is through (2,1).
    let ring = format!(
        "{}\n:- X=3..5, Y=1..3, (X,Y)!=(4,2), not open(X,Y). :- open(2,2). :- open(2,3).",
        rows["asp"]["program"].as_str().unwrap()
    );
    assert_eq!(solve(&ring, 10).unwrap().tiles[[2, 1]], Tile::FLOOR);
    assert!(matches!(solve(&(ring + ":- open(2,1)."), 10), Err(Error::Unsatisfiable { .. })));
}

#[test]
#[ignore = "needs clingo"]
fn a_program_with_a_cost_gives_its_best_level() {
    let any_level = "1 { tile(X,Y,floor); tile(X,Y,wall) } 1 :- X=0..width-1, Y=0..height-1.
        :- #count { X,Y : tile(X,Y,floor) } < 3. :- #count { X,Y : tile(X,Y,floor) } > 33.";
    for (cost, floors) in [
        ("#minimize { 1,X,Y : tile(X,Y,floor) }.", 3),
        ("#maximize { 1,X,Y : tile(X,Y,floor) }.", 33),
        (":~ tile(X,Y,wall). [1,X,Y]", 33),
    ] {
        let tiles = solve(&format!("{any_level} {cost}"), 30).unwrap().tiles;
        assert_eq!(tiles.values().iter().filter(|&&tile| tile == Tile::FLOOR).count(), floors);
    }
}

#[test]
#[ignore = "needs clingo"]
fn clingo_is_held_to_its_limits_and_its_complaints_are_passed_on() {
    let pigeons = "1 { in(P, 1..19) } 1 :- P = 1..20. :- in(P, H), in(Q, H), P < Q.";
    // Answers are easy to find, but none can be proven the best in time.
    let unproven = "tile(0,0,floor). { in(P, 1..19) } 1 :- P = 1..20. :- in(P, H), in(Q, H), P < Q.
        #maximize { 1,P : in(P, H) }.";
    for (program, seconds, cause) in [
        (pigeons, 1, "1 seconds"),
        (unproven, 1, "1 seconds"),
        ("a_rather_long_name_for_an_atom(1..200000).", 30, "bytes of output"),
        ("tile(0,0,floor", 10, "syntax error"),
        ("tile(0,0,flor).", 10, "did you mean `floor`?"),
        ("tile(7,0,floor).", 10, "outside 7x5"),
        ("tile(0,0,floor). tile(0,0,wall).", 10, "another tile"),
        ("a.", 10, "shows no tiles"),
    ] {
        let message = solve(program, seconds).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// The pixels of `map.tmx` in `folder`, as Tiled draws them.
fn drawn_by_tiled(folder: &Path, options: &[&str]) -> Vec<u8> {
    let mut command = Command::new("tmxrasterizer");
    command.args(options).args(["map.tmx", "map.png"]).env("QT_QPA_PLATFORM", "offscreen");
    assert!(command.current_dir(folder).status().unwrap().success());
    pixels(fs::read(folder.join("map.png")).unwrap())
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_a_map_exactly_as_our_png() {
    let folder = tempfile::tempdir().unwrap();
    let (recipes, sheet) = (Recipes::from_tables(&tables(&tiles::many_kinds())), Some("a & b.png"));
    let recipes = recipes.unwrap();
    fs::write(folder.path().join("a & b.png"), render::tile_set_png(recipes.legend())).unwrap();
    for (id, image) in
        [("mission", sheet), ("terrain", None), ("rhythm", None), ("test", sheet), ("test", None)]
    {
        let level = recipes.get(id).unwrap().generate(&Request::new(1)).unwrap();
        fs::write(folder.path().join("map.tmx"), render::tmx(&level, image)).unwrap();
        let drawn = drawn_by_tiled(folder.path(), &[]);
        assert!(drawn == pixels(render::png(&level, Some(16)).unwrap()), "{id}");
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_a_learned_level_from_the_samples_tileset_as_we_do() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["sets/t.tsx", "sets/../art/t.png"] {
        let path = folder.path().join("sample").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, learn::read(name).unwrap()).unwrap();
    }
    let pack = learn::learn(learn::map(learn::csv), |_| ()).unwrap().pack;
    let level = generate(&pack, &Request::new(1).size(size("30x20"))).unwrap().without_markers();
    let map = pcg_level::learn::tmx(&level, "sample").unwrap().unwrap();
    fs::write(folder.path().join("map.tmx"), map.text).unwrap();
    let drawn = drawn_by_tiled(folder.path(), &["--hide-layer", "things"]);
    assert!(drawn == pixels(render::png(&level, None).unwrap()));
}
