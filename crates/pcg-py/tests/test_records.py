"""Records are the command's, and have the types that the package declares."""

import types
import typing
from itertools import islice

import numpy as np
import pytest

import pcg
from pcg import records

FRONTIER = ["--seed=42", "--stars=400", "--pack=frontier"]
ROCKS = pcg.TextPack('[entity.rock]\non = "star"\ncount = 250')


def conforms(value, kind):
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        hints = typing.get_type_hints(kind, vars(records))
        assert kind.__required_keys__ <= value.keys() <= hints.keys(), kind
        wrong = {key: it for key, it in value.items() if not conforms(it, hints[key])}
        assert not wrong, kind
        return True
    if origin is types.UnionType:
        return any(conforms(value, it) for it in arguments)
    if origin in (list, dict):
        items = value.values() if isinstance(value, dict) else value
        return isinstance(value, origin) and all(conforms(it, arguments[-1]) for it in items)
    return kind is typing.Any or type(value) is kind


def test_a_system_is_the_commands_record(world, command):
    assert [world.system(42)] == command("show", 42, "--seed=42")
    assert world.system("42.2") == world.system(np.int64(42)) == world.system(42)
    assert [world.body("42.2", at_days=9.5)] == command("show", "42.2", "--seed=42", "--at=9.5")


@pytest.mark.parametrize("seed", ["Zoë", 2**64 - 1, 2**70, -3, np.uint8(7)])
def test_a_seed_means_what_it_does_to_the_command(seed, command):
    options = ["--preset=classic", "--galaxy=ring", "--stars=4e11", "--edition=1"]
    world = pcg.World(seed, preset="classic", galaxy="ring", stars=4e11, edition=1)
    assert [world.system(4 * 10**11)] == command("show", 4 * 10**11, f"--seed={seed}", *options)


def test_records_have_their_declared_types(world, frontier):
    for each in [frontier, pcg.World(1, preset="classic"), pcg.World(1, edition=1)]:
        for id in range(1, 150):
            assert conforms(each.system(id, at_days=id % 2 or None), records.System)
    terrain = world.terrain(blueprint="terran")
    for value, kind in [
        (frontier.near(1, count=20), list[records.Neighbour]),
        (frontier.route(1, 2, jump_ly=9000), list[records.Stop]),
        (world.roll("space-weapon", times=20), records.Rolls),
        (world.odds("space-loot", waits=True, rolls=500), records.Odds),
        (world.odds("space-enemies", context={"level": 7}, rolls=500), records.Odds),
        (terrain.sites(2), list[records.GroundPoint]),
        (world.sky("42.2", magnitude=0, lat=0, lon=0).bodies(), list[records.SkyBody]),
    ]:
        assert value and conforms(value, kind)


def test_searches_give_the_commands_matches_across_pages(world, command):
    query = "in_habitable_zone && radius_km > 3000"
    found = command("find", query, "--seed=42", "--limit=90")
    assert list(world.find(query, limit=90)) == list(islice(world.find(query), 90)) == found
    near = command("find", "gaseous", "--seed=42", "--near=7", "--radius=900")
    assert list(world.find("gaseous", near=7, radius_ly=900)) == near
    assert list(world.find(query, limit=0)) == []


def test_no_entity_is_skipped_where_a_system_fills_a_page():
    world = pcg.World(1, stars=3, packs=[ROCKS])
    every = [f"{id}/rock.{number}" for id in (1, 2, 3) for number in range(1, 251)]
    assert [it["address"] for it in world.find_entities("rock")] == every
    assert [it["address"] for it in world.find_entities("rock", limit=300)] == every[:300]
    assert [it["address"] for it in world.entities(2, "rock", first=11)] == every[260:500]


def test_a_lived_in_galaxy(frontier, command):
    stations = command("find", "docks > 4", "--records=station", "--limit=7", *FRONTIER)
    assert list(frontier.find_entities("station", "docks > 4", limit=7)) == stations
    host = stations[0]["host"]
    assert frontier.describe(host) == command("describe", host, *FRONTIER, records=False).strip()
    assert [frontier.market(host, at_days=3)] == command("market", host, "--at=3", *FRONTIER)
    assert {it["id"] for it in frontier.factions()} > {frontier.star(host)["faction"]}


def test_travel_and_statistics(frontier, command):
    assert frontier.near([0, 0, 0], count=5) == command("near", "0,0,0", "--count=5", *FRONTIER)
    assert frontier.route(1, 2, jump_ly=9000) == command("route", 1, 2, "--jump=9000", *FRONTIER)
    stats = frontier.stats(["kind"], where="is_moon", sample=50)
    assert [stats] == command("stats", "--field=kind", "--where=is_moon", "--sample=50", *FRONTIER)


def test_rolls_are_the_commands_and_carry_on_from_their_state(world, command):
    rolled = world.roll("space-loot", times=30, seed=7, context={"luck": np.int32(3)})
    assert rolled["rolls"] == command(
        "roll", "space-loot", "--seed=7", "--times=30", "--set=luck=3"
    )
    world = pcg.World(1, packs=[pcg.TextPack("table.hoard.entries.crown.unique = true")])
    first = world.roll("hoard")
    assert first["rolls"] == [{"drops": [{"item": "crown", "count": 1}]}]
    assert world.roll("hoard", state=first["state"])["rolls"] == [{"drops": []}]


def test_odds_are_exact():
    pack = pcg.TextPack("table.coin.entries = { heads = 3, tails = 1 }")
    odds = pcg.World(1, packs=[pack]).odds("coin")
    assert odds["exact"]
    assert {it["item"]: it["chance"] for it in odds["items"]} == {"heads": 0.75, "tails": 0.25}


def test_a_level(world, command):
    level = world.level("rooms", seed=3, width=50, height=30)
    assert [level.record] == command("level", "rooms", "--seed=3", "--size=50x30")
    assert "\n".join(map("".join, level.tiles)) == str(level)
    column, row = level.record["start"]
    assert level.solid.shape == (30, 50) and level.solid[0].all() and not level.solid[row, column]
    assert not level.deadly.any()
