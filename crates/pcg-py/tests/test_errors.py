"""Each refusal is an exception of the right class, which names the cause."""

import pickle
from math import inf, nan

import pytest

import pcg
from pcg import BadDataError, BadRequestError, NotFoundError, TooLargeError, World


def ground(world):
    return world.terrain(blueprint="barren")


def look(world):
    return world.surface(blueprint="barren")


CASES = [
    (lambda w: World(""), BadRequestError, "seed"),
    (lambda w: World(1.5), BadRequestError, "1.5"),
    (lambda w: World(1, preset="real"), BadRequestError, "realistic"),
    (lambda w: World(1, packs="a.toml"), TypeError, "is a list"),
    (lambda w: World(1, packs=["absent.toml"]), BadDataError, "absent.toml"),
    (lambda w: World.open("absent.toml"), FileNotFoundError, "absent.toml"),
    (lambda w: World.from_toml("seed ="), BadDataError, "world.toml"),
    (lambda w: w.system(10**9), NotFoundError, "1000000000"),
    (lambda w: w.system("42.99"), LookupError, "42"),
    (lambda w: w.system(42.3), ValueError, "42.3"),
    (lambda w: w.system(object()), TypeError, "object"),
    (lambda w: w.body(42), BadRequestError, "not a planet"),
    (lambda w: w.show(42, at_days=nan), BadRequestError, "`at_days`"),
    (lambda w: w.positions(42, inf), BadRequestError, "`at_days`"),
    (lambda w: w.find("radus_km > 1"), BadRequestError, "did you mean `radius_km`"),
    (lambda w: w.find("true", limit=-1), BadRequestError, "`limit`"),
    (lambda w: w.find_entities("ship"), BadRequestError, "no entities"),
    (lambda w: w.stars(-1), BadRequestError, "`count` is -1"),
    (lambda w: w.stars(2.5), BadRequestError, "`count` is 2.5"),
    (lambda w: w.stars("9"), TypeError, "`count`"),
    (lambda w: w.stars(first=0), BadRequestError, "ids start at 1"),
    (lambda w: World(1, stars=4e11).stars(), TooLargeError, "limit is 100000000"),
    (lambda w: w.stars_near([0, 0], count=1), BadRequestError, "x, y, z"),
    (lambda w: w.stars_near([0, 0, nan], count=1), BadRequestError, "NaN"),
    (lambda w: w.stars_near(1, radius_ly=-1), BadRequestError, "`radius_ly`"),
    (lambda w: w.stars_near(1), BadRequestError, "`count`"),
    (lambda w: w.table(["radius"]), BadRequestError, "radius_km"),
    (lambda w: w.table("kind"), TypeError, "is a list"),
    (lambda w: w.table([]), BadRequestError, "field"),
    (lambda w: w.route(1, 2, jump_ly=0.01), pcg.NoRouteError, "no route"),
    (lambda w: w.route(1, 2, jump_ly=900, budget=1), pcg.BudgetSpentError, "budget"),
    (lambda w: w.roll("space-lot"), BadRequestError, "space-loot"),
    (lambda w: w.roll("space-loot", times=10**7), TooLargeError, "`times`"),
    (lambda w: w.level("mien"), BadRequestError, "mine"),
    (lambda w: w.edit(42, mass=3), BadRequestError, "mass_sun"),
    (lambda w: w.surface(), BadRequestError, "blueprint"),
    (lambda w: w.terrain(blueprint="gas-giant"), BadRequestError, "giant"),
    (lambda w: look(w).maps(10**6), BadRequestError, "16384|16,384"),
    (lambda w: look(w).maps(0), BadRequestError, "0"),
    (lambda w: look(w).maps(8, face="top"), BadRequestError, "px"),
    (lambda w: look(w).glb(8192), TooLargeError, "4096"),
    (lambda w: ground(w).heights(91, 0), BadRequestError, "91"),
    (lambda w: ground(w).heights(0, 0, spacing_m=nan), BadRequestError, "`spacing_m`"),
    (lambda w: ground(w).patch(0, 0, samples=5000), BadRequestError, "2049"),
    (lambda w: ground(w).patch(0, 0, cell_m=nan), BadRequestError, "NaN"),
    (lambda w: ground(w).tile("up/1/0/0", 9), BadRequestError, "up"),
    (lambda w: ground(w).mesh("pz/1/0/0", 9, coarser=256), BadRequestError, "`coarser`"),
    (lambda w: w.sky(7, lat=0), BadRequestError, "`lon`"),
    (lambda w: w.sky(7).pixels(0), BadRequestError, "0"),
    (lambda w: w.sky(7).pixels(10**9), TooLargeError, "8192"),
    (lambda w: w.call({"op": "fly"}), BadRequestError, "fly"),
]


@pytest.mark.parametrize(("call", "kind", "words"), CASES)
def test_a_refusal(world, call, kind, words):
    with pytest.raises(kind, match=words) as caught:
        call(world)
    # Dask and multiprocessing send exceptions between processes.
    assert repr(pickle.loads(pickle.dumps(caught.value))) == repr(caught.value)


def test_a_misspelt_context_warns_and_a_float_is_no_address():
    world = pcg.World(42)
    for call in (world.odds, world.roll):
        with pytest.warns(pcg.PcgWarning, match="does not read `lcuk`"):
            call("space-loot", context={"lcuk": 3})
    with pytest.raises(pcg.BadRequestError, match='"42.3"'):
        world.body(42.3)
