use std::collections::BTreeMap;

use bevy::prelude::*;
use pcg_bevy::pcg_gen::Edit;
use pcg_bevy::prelude::*;

use crate::game::{Game, SOL_LY, detail};

fn stars(game: &mut Game) -> BTreeMap<u64, Entity> {
    let all = game.all::<NearStar>();
    let by_id = BTreeMap::from_iter(all.iter().map(|(entity, star)| (star.id, *entity)));
    assert_eq!(by_id.len(), all.len(), "a star has two entities");
    by_id
}

fn along(light_years: f64) -> [f64; 3] {
    [SOL_LY[0] + light_years, SOL_LY[1], SOL_LY[2]]
}

#[test]
fn the_nearest_stars_are_entities_and_keep_them_while_they_stay_near() {
    let mut game = Game::new();
    let mut before = stars(&mut game);
    for (light_years, should_overlap) in [(6.0, true), (11.0, true), (900.0, false)] {
        game.go(Place::new(Frame::at(along(light_years))));
        game.settle();
        let after = stars(&mut game);
        let mut nearest = game.get::<PcgWorld>().nearest(along(light_years), 40).unwrap();
        nearest.sort_by_key(|near| near.id);
        assert!(after.keys().eq(nearest.iter().map(|near| &near.id)));
        let kept = Vec::from_iter(after.keys().filter(|id| before.contains_key(id)));
        assert!(kept.len() < 40 && kept.is_empty() != should_overlap);
        assert!(kept.iter().all(|id| before[id] == after[id]));
        for near in nearest {
            let origin = pcg_bevy::pcg_gen::Origin::new(along(light_years))
                .units_per_ly(9.460_730_472_580_8e15);
            let (expected, found) =
                (Vec3::from(near.relative_to(&origin)), game.of::<Transform>(after[&near.id]));
            assert!(found.translation.distance(expected) < 1e-6 * expected.length());
        }
        before = after;
    }
}

#[test]
fn stars_come_and_go_within_the_budget() {
    let mut game = Game::new();
    game.set_budget(1 << 20, 3);
    let (mut before, mut changes) = (stars(&mut game), 0);
    game.go(Place::new(Frame::at(along(500.0))));
    game.settle_checking(|game| {
        let after = stars(game);
        let missing = |from: &BTreeMap<u64, _>, to: &BTreeMap<u64, _>| {
            from.keys().filter(|id| !to.contains_key(id)).count()
        };
        let changed = missing(&before, &after) + missing(&after, &before);
        assert!(changed <= 3, "{changed} in one frame");
        (before, changes) = (after, changes + changed);
    });
    assert_eq!(changes, 80);
}

#[test]
fn a_system_appears_on_the_way_in_and_leaves_nothing_behind() {
    let mut game = Game::new();
    let (outside, empty) = (game.of::<Place>(game.viewer), game.census());
    assert!(game.all::<Body>().is_empty());

    game.go(Place::new(Frame::at(SOL_LY)).at([1e10, 0.0, 0.0]));
    game.settle();
    let world = game.get::<PcgWorld>().clone();
    let (id, _) = world.resolve(&"sol".parse().unwrap()).unwrap();
    assert_eq!(game.get::<CurrentSystem>().id(), Some(id));
    assert_eq!(game.all::<Body>().len(), 1 + world.system(id).unwrap().bodies().count());
    assert_eq!(game.of::<Place>(game.viewer).frame, game.frame("sol"));
    assert!(game.census()[2] > empty[2], "the sun has no map");

    game.go(outside);
    game.settle();
    game.step();
    assert_eq!((game.get::<CurrentSystem>().id(), game.census()), (None, empty));
}

#[test]
fn edits_rename_move_and_remove_stars() {
    let mut game = Game::new();
    let before = stars(&mut game);
    let (sol, _) = game.get::<PcgWorld>().resolve(&"sol".parse().unwrap()).unwrap();
    let ids = Vec::from_iter(before.keys().copied().filter(|&id| id != sol));
    let mut world = game.world_mut().resource_mut::<PcgWorld>();
    world.edit(&ids[0].into(), &Edit::new().set("name", "Haven")).unwrap();
    world.edit(&ids[1].into(), &Edit::new().remove()).unwrap();
    let moving = Edit::new().assign("position_ly=[26492, 68, 0]").unwrap();
    world.edit(&"sol".parse().unwrap(), &moving).unwrap();
    game.settle();
    assert_eq!(game.of::<Name>(before[&ids[0]]).as_str(), "Haven");
    assert!(game.world().get_entity(before[&ids[1]]).is_err());
    assert_eq!(game.of::<Place>(before[&sol]).position_ly(Days(0.0)), along(2.0));
}

#[test]
fn settings_past_their_limits_are_refused_and_the_last_good_ones_stay() {
    let mut game = Game::new();
    game.insert_resource(Detail { stars: 5, tile_reach: f64::NAN, ..detail() });
    game.settle();
    game.expect_one_error(&["`Detail::tile_reach` cannot be NaN", "0.1 to 4"]);
    assert_eq!((*game.get::<Detail>(), stars(&mut game).len()), (detail(), 40));

    game.insert_resource(Days(f64::INFINITY));
    game.settle();
    game.expect_one_error(&["`Days` cannot be inf"]);

    game.insert_resource(Detail { stars: 5, ..detail() });
    game.settle();
    assert_eq!(stars(&mut game).len(), 5);
}
