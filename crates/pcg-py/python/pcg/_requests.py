"""Turning arguments into the JSON requests of the `pcg-api` crate, and reading the replies."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .errors import BadRequestError

Seed: TypeAlias = int | str | np.integer[Any]
Address: TypeAlias = int | str | np.integer[Any]
Place: TypeAlias = Address | Sequence[float] | NDArray[np.floating[Any]]
Reply: TypeAlias = str | NDArray[np.uint8]

# The count that stands for no limit.
EVERY = 2**64 - 1


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"pcg cannot take a {type(value).__name__}")


_encode = json.JSONEncoder(allow_nan=False, ensure_ascii=False, default=_plain).encode


def to_json(keys: Mapping[str, object]) -> str:
    """A key that is None is left out, and so has its default."""
    given = {key: value for key, value in keys.items() if value is not None}
    for key in ("address", "on"):
        if isinstance(address := given.get(key), float) and not address.is_integer():
            raise BadRequestError(f'write the address {address} as text: "{address}"')
    try:
        return _encode(given)
    except ValueError:
        for key, value in given.items():
            try:
                _encode(value)
            except ValueError:
                raise BadRequestError(f"`{key}` has a number that is not finite") from None
        raise


def seed_text(seed: Seed | None) -> object:
    """As on the command line, where a number that is negative or past 64 bits is a text."""
    return str(seed) if isinstance(seed, int | np.integer) and not isinstance(seed, bool) else seed


def whole(name: str, value: object, bits: int = 64) -> int:
    """A count, which may be written as `1e6`."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"`{name}` must be a number, not {type(value).__name__}")
    number: Any = value
    if not (0 <= number < 2**bits and number == int(number)):
        raise BadRequestError(f"`{name}` is {value}; use a whole number from 0 to 2^{bits} - 1")
    return int(number)


class Answerer(ABC):
    """A world, a sky or a terrain, each of which has requests of its own."""

    @abstractmethod
    def _reply(self, request: Mapping[str, object]) -> Reply: ...

    def _ask(self, op: str, **keys: object) -> Any:
        reply = self._reply({"op": op, **keys})
        return json.loads(reply) if isinstance(reply, str) else reply

    def call(self, request: Mapping[str, object]) -> Any:
        """Makes any request of the `pcg-api` crate. A reply that is not JSON is `bytes`."""
        reply = self._reply(request)
        return json.loads(reply) if isinstance(reply, str) else reply.tobytes()

    def call_for_bytes(self, request: Mapping[str, object]) -> bytes:
        """As `call`, with JSON left as it came."""
        reply = self._reply(request)
        return reply.encode() if isinstance(reply, str) else reply.tobytes()
