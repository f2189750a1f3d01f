"""A galaxy, and the tables that it comes from."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import inf
from pathlib import Path
from typing import Any, Literal, Self, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import MOTION, STAR, Rows, with_texts
from ._requests import EVERY, Address, Answerer, Place, Reply, Seed, seed_text, to_json, whole
from ._search import matches
from .errors import BadRequestError, PcgWarning
from .level import Level
from .packs import Pack, sources
from .records import Body, Neighbour, Odds, Record, Rolls, Star, Stop, System
from .sky import Sky
from .surface import Surface
from .terrain import Terrain

# A change must not go on after Ctrl+C has raised, and the others are briefer than a thread's start.
_TO_THE_END = ("edit", "save", "world", "star", "show", "describe", "market")


class World(Answerer):
    """One seed's galaxy. Threads may share it, and it can be pickled with its packs and edits.

    An address is a star's id, or text such as `"42.3"` or a name. A place is an address or
    `[x, y, z]` in light years.
    """

    def __init__(
        self,
        seed: Seed,
        *,
        preset: Literal["realistic", "classic"] | None = None,
        galaxy: str | None = None,
        stars: float | None = None,
        edition: int | None = None,
        packs: Iterable[Pack] = (),
        sheets: Mapping[str, object] | None = None,
    ) -> None:
        """Takes the command's world options. A text or a path in `packs` is a file or folder."""
        settings = {"preset": preset, "galaxy": galaxy, "stars": stars, "edition": edition}
        self._open({"seed": seed_text(seed), **settings}, packs, sheets)

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str],
        *,
        packs: Iterable[Pack] = (),
        sheets: Mapping[str, object] | None = None,
    ) -> Self:
        """Opens a saved world."""
        # A missing file raises what it does anywhere in Python.
        os.stat(path)
        world = cls.__new__(cls)
        world._open({"world": {"path": os.fspath(path)}}, packs, sheets)
        return world

    @classmethod
    def from_toml(cls, text: str, *, packs: Iterable[Pack] = ()) -> Self:
        """Opens the text of a saved world."""
        world = cls.__new__(cls)
        world._open({"world": {"name": "world.toml", "text": text}}, packs, None)
        return world

    def _open(
        self,
        options: Mapping[str, object],
        packs: Iterable[Pack],
        sheets: Mapping[str, object] | None,
    ) -> None:
        tables = {"packs": sources(packs), "sheets": sheets}
        self._native = _native.Session(to_json({**options, **tables}))
        self._written: set[str] = set()
        for note in self.info().get("notes", ()):
            warnings.warn(note, PcgWarning, stacklevel=3)

    def _reply(self, request: Mapping[str, object]) -> Reply:
        if request.get("op") in _TO_THE_END:
            return self._native.call_to_the_end(to_json(request))
        return self._native.call(to_json(request))

    def __reduce__(self) -> tuple[Callable[[str], Self], tuple[str]]:
        return type(self).from_toml, (self.to_toml(),)

    def __repr__(self) -> str:
        return "<pcg.World {seed}: {preset}, {galaxy}, {stars:,} stars>".format_map(self.info())

    def info(self) -> Record:
        """`seed`, `preset`, `galaxy`, `stars`, `edition`, `landmarks`, `file` and `unsaved`."""
        return {"edition": 1, **self._ask("world")}

    def check(self) -> None:
        """Raises `BadDataError` if any table is wrong. Opening checks only the space tables."""
        self._ask("check")

    # Records

    def show(self, address: Address, *, at_days: float | None = None) -> Record:
        """The record of `pcg show`: a system, star, planet, moon, belt or entity."""
        return cast(Record, self._ask("show", address=address, at_days=at_days))

    def system(self, address: Address, *, at_days: float | None = None) -> System:
        """The whole system that holds an address. `at_days` adds positions on that day."""
        id = address if isinstance(address, int) else self.star(address)["id"]
        return cast(System, self.show(id, at_days=at_days))

    def star(self, address: Address) -> Star:
        """The primary star of the system that holds an address."""
        return cast(Star, self._ask("star", address=address))

    def body(self, address: Address, *, at_days: float | None = None) -> Body:
        record = self.show(address, at_days=at_days)
        if "blueprint" not in record:
            raise BadRequestError(f"{address} is not a planet or moon; `show` takes any address")
        return cast(Body, record)

    def entities(
        self, address: Address, kind: str, *, first: int = 1, count: int | None = None
    ) -> list[Record]:
        """The entities of one kind on a host, by number."""
        if count is None:
            total = self._ask("entities", address=address, kind=kind, count=0)["total"]
            count = max(0, total - first + 1)
        page = self._ask("entities", address=address, kind=kind, first=first, count=count)
        return cast(list[Record], page["entities"])

    def factions(self) -> list[Record]:
        return cast(list[Record], self._ask("factions"))

    def market(self, address: Address, *, at_days: float = 0) -> Record:
        return cast(Record, self._ask("market", address=address, at_days=at_days))

    def describe(self, address: Address) -> str:
        """What is at an address, in words."""
        return cast(str, self._ask("describe", address=address)["text"])

    # Arrays

    def stars(self, count: float | None = None, *, first: int = 1) -> Rows:
        """`count` stars in order of id, or all. The first are a fair sample of the galaxy.

        The columns are `id`, `position_ly`, `mass_sun`, `radius_sun`, `temperature_k`,
        `luminosity_sun`, and `color` in sRGB.
        """
        count = EVERY if count is None else whole("count", count)
        return self._native.stars(whole("first", first), count).view(STAR)

    def stars_near(
        self, place: Place, *, radius_ly: float | None = None, count: float | None = None
    ) -> Rows:
        """As `stars`, nearest first. Give `radius_ly`, `count` or both."""
        if radius_ly is None and count is None:
            raise BadRequestError("give `radius_ly`, `count` or both")
        is_address = isinstance(place, int | str | np.integer)
        point = np.array(self.star(cast(Address, place))["position_ly"] if is_address else place)
        if point.shape != (3,):
            raise BadRequestError(f"the place is {place!r}; give an address or [x, y, z]")
        most = None if count is None else whole("count", count)
        found = self._native.stars_near(
            point.tolist(), inf if radius_ly is None else radius_ly, most
        )
        return found.view(STAR)

    def positions(self, address: Address, at_days: float) -> Rows:
        """Where a system's companions, planets and moons are, relative to what each orbits.

        The columns are `address`, `position_au` and `velocity_km_s`.
        """
        addresses, motions = self._native.positions(self.star(address)["id"], at_days)
        return with_texts(motions.view(MOTION), address=addresses)

    def table(
        self,
        fields: Sequence[str],
        *,
        where: str | None = None,
        systems: float | None = None,
        first: int = 1,
    ) -> dict[str, NDArray[Any]]:
        """A column for each of the fields that a query can name, over so many `systems`, or all.

        A row is a planet or moon that matches `where`. If no field is a body's, it is a system.
        A number that one lacks is NaN.
        """
        if isinstance(fields, str):
            raise TypeError(f"`fields` is a list; write [{fields!r}]")
        if not fields:
            raise BadRequestError("give at least one field")
        count = EVERY if systems is None else whole("systems", systems)
        columns = self._native.table(fields, where, whole("first", first), count)
        return {
            name: np.array(it, dtype=str) if isinstance(it, list) else it[1].view(it[0])
            for name, it in zip(fields, columns, strict=True)
        }

    # Searches

    def find(
        self,
        query: str,
        *,
        limit: int | None = None,
        near: Place | None = None,
        radius_ly: float | None = None,
    ) -> Iterator[Body]:
        """The planets and moons that match, in order of address, found as they are taken."""
        keys = {"query": query, "near": near, "radius_ly": radius_ly}
        return cast(Iterator[Body], matches(self, "bodies", keys, limit))

    def find_entities(
        self,
        kind: str,
        query: str = "true",
        *,
        limit: int | None = None,
        near: Place | None = None,
        radius_ly: float | None = None,
    ) -> Iterator[Record]:
        """As `find`, for one kind of entity."""
        keys = {"records": kind, "query": query, "near": near, "radius_ly": radius_ly}
        return matches(self, "entities", keys, limit)

    def stats(
        self, fields: Sequence[str], *, where: str | None = None, sample: int = 10_000
    ) -> Record:
        """The shares and histograms of `pcg stats`."""
        return cast(Record, self._ask("stats", fields=fields, query=where, sample=sample))

    def near(
        self, place: Place, *, radius_ly: float | None = None, count: int | None = None
    ) -> list[Neighbour]:
        """As `stars_near`, with whole records."""
        return cast(
            list[Neighbour], self._ask("near", place=place, radius_ly=radius_ly, count=count)
        )

    def route(
        self,
        start: Place,
        end: Place,
        *,
        jump_ly: float | None = None,
        lanes: str | None = None,
        fast: bool = False,
        via: str | None = None,
        budget: int | None = None,
    ) -> list[Stop]:
        """The stops of `pcg route`, with both ends. Give `jump_ly`, a style of `lanes` or both."""
        how = {"jump_ly": jump_ly, "lanes": lanes, "fast": fast, "via": via, "budget": budget}
        return cast(list[Stop], self._ask("route", **{"from": start, "to": end}, **how))

    # Loot and levels

    def roll(
        self,
        table: str,
        *,
        times: int = 1,
        on: Address | None = None,
        context: Mapping[str, float | str | bool] | None = None,
        seed: Seed | None = None,
        stable: bool | None = None,
        state: Record | None = None,
    ) -> Rolls:
        """Rolls a spawn table. The same arguments give the same drops, so give each call a `seed`."""
        how = {"on": on, "context": context, "stable": stable, "state": state}
        reply = self._ask("roll", table=table, times=times, seed=seed_text(seed), **how)
        return cast(Rolls, _with_warnings(reply))

    def odds(
        self,
        table: str,
        *,
        on: Address | None = None,
        context: Mapping[str, float | str | bool] | None = None,
        rolls: int | None = None,
        waits: bool = False,
    ) -> Odds:
        """Each item's chance and mean count. `rolls` bounds a simulation, if one is needed."""
        how = {"on": on, "context": context, "rolls": rolls, "waits": waits}
        return cast(Odds, _with_warnings(self._ask("odds", table=table, **how)))

    def level(
        self,
        recipe: str,
        *,
        seed: Seed | None = None,
        width: int | None = None,
        height: int | None = None,
        difficulty: float | None = None,
        origin: Sequence[int] | None = None,
        jump_height: int | None = None,
        speed: int | None = None,
    ) -> Level:
        """Takes the options of `pcg level`. The seed is the world's unless one is given."""
        shape = {"width": width, "height": height, "origin": origin}
        play = {"difficulty": difficulty, "jump_height": jump_height, "speed": speed}
        return Level(self._ask("level", recipe=recipe, seed=seed_text(seed), **shape, **play))

    # Surfaces, ground and skies

    def surface(
        self,
        address: Address | None = None,
        *,
        blueprint: str | None = None,
        seed: Seed | None = None,
        overrides: Mapping[str, object] | None = None,
        at_days: float = 0,
    ) -> Surface:
        """The look of a planet, moon or star, or of a typical planet of a blueprint."""
        of = _subject(address, blueprint, seed, overrides)
        return Surface(self._native.surface(to_json(of | {"at_days": at_days})))

    def terrain(
        self,
        address: Address | None = None,
        *,
        blueprint: str | None = None,
        seed: Seed | None = None,
        overrides: Mapping[str, object] | None = None,
    ) -> Terrain:
        """The ground of a solid planet or moon, or of a typical planet of a blueprint."""
        return Terrain(self._native.ground(to_json(_subject(address, blueprint, seed, overrides))))

    def sky(
        self,
        place: Place,
        *,
        magnitude: float | None = None,
        radius_ly: float | None = None,
        dust: bool = True,
        lat: float | None = None,
        lon: float | None = None,
        at_days: float | None = None,
    ) -> Sky:
        """Takes the options of `pcg sky`. `lat` and `lon` stand the viewer on a planet or moon."""
        reach = {"magnitude": magnitude, "radius_ly": radius_ly, "dust": dust}
        viewer = {"place": place, "lat": lat, "lon": lon, "at_days": at_days}
        return Sky(self._native.sky(to_json({**viewer, **reach})))

    # Edits and saving

    def edit(
        self, address: Address, fields: Mapping[str, object] | None = None, /, **more: object
    ) -> Record:
        """Sets fields, all or none, and gives the new record. None undoes a field's edit."""
        changes = {**(fields or {}), **more}
        return cast(Record, self._ask("edit", address=address, set=changes)["record"])

    def remove(self, address: Address) -> None:
        self._ask("edit", address=address, remove=True)

    def reset(self, address: Address) -> None:
        """Drops an address's edits, which also undoes `remove`."""
        self._ask("edit", address=address, reset=True)

    def edits(self, address: Address | None = None) -> list[Record]:
        """The `address` and `fields` of every edit, or of those in one system."""
        return cast(list[Record], self._ask("edits", address=address))

    def save(self, path: str | os.PathLike[str] | None = None, *, replace: bool = False) -> None:
        """With a path, writes the whole world. Over another file than its own, that needs `replace`.

        With none, adds the edits to the file that it was opened from, which keeps its tables, its
        comments and what others have edited meanwhile.
        """
        if path is not None:
            target = os.path.realpath(path)
            if not (replace or target in self._written or self._may_replace(target)):
                raise FileExistsError(f"{path} holds something else; give `replace=True`")
            self._native.save_to(path)
            self._written.add(target)
        elif self.info()["file"] is None:
            raise BadRequestError("this world was not opened from a file; give `save` a path")
        else:
            self._ask("save")

    def _may_replace(self, path: str) -> bool:
        own = self.info()["file"]
        if not os.path.isfile(path) or (own is not None and os.path.realpath(own) == path):
            return True
        return Path(path).read_bytes() == self.to_toml().encode()

    def to_toml(self) -> str:
        """The text of the world file."""
        return cast(str, self._ask("world_text")["text"])


def _with_warnings(reply: dict[str, object]) -> dict[str, object]:
    for note in cast(list[str], reply.pop("notes", [])):
        warnings.warn(note, PcgWarning, stacklevel=3)
    return reply


def _subject(
    address: Address | None,
    blueprint: str | None,
    seed: Seed | None,
    overrides: Mapping[str, object] | None,
) -> dict[str, object]:
    return {
        "address": address,
        "blueprint": blueprint,
        "seed": seed_text(seed),
        "overrides": overrides,
    }
