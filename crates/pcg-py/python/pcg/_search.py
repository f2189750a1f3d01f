"""The pages of a `find` request, as one iterator."""

from collections.abc import Iterator, Mapping

from ._requests import EVERY, Answerer, whole
from .errors import TooLargeError
from .records import Record

# Pages grow from one record to this many, so that the first match comes soon.
PAGE = 4096
# The most entities that a reply can have from one system.
MOST_ENTITIES = 100_000


def matches(
    world: Answerer, list_key: str, keys: Mapping[str, object], limit: int | None
) -> Iterator[Record]:
    most = EVERY if limit is None else whole("limit", limit)
    request = {"op": "find", **keys}
    # A mistake is raised by the call, and not later by the loop.
    world.call(request | {"limit": 0})
    return _pages(world, list_key, request, most)


def _pages(
    world: Answerer, list_key: str, request: dict[str, object], left: int
) -> Iterator[Record]:
    first, size = 1, 1
    while left and first:
        page = world.call(request | {"first": first, "limit": min(size, left)})
        found = page[list_key][:left]
        left_out = len(found) < left and page.get("cut_short")
        if left_out and size < MOST_ENTITIES:
            size = min(32 * size, MOST_ENTITIES)
            continue
        yield from found
        if left_out:
            raise TooLargeError(
                f"over {MOST_ENTITIES} match in one system, and {left_out} is the first left out; "
                "narrow the query, or use `entities`"
            )
        first, left, size = page["next"], left - len(found), min(4 * size, PAGE)
