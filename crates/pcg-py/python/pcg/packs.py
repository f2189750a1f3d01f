"""The ways to name a pack."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class ShippedPack:
    """A pack that comes with pcg, such as `frontier` or `solar-system`."""

    name: str


@dataclass(frozen=True)
class TextPack:
    """A pack in memory. `name` stands for it in errors, and one in `.csv` makes it a sheet."""

    text: str
    name: str = "pack.toml"


Pack: TypeAlias = str | os.PathLike[str] | ShippedPack | TextPack


def sources(packs: Iterable[Pack]) -> list[dict[str, str]]:
    if isinstance(packs, str | os.PathLike | ShippedPack | TextPack):
        raise TypeError(f"`packs` is a list; write packs=[{packs!r}]")
    return [_source(pack) for pack in packs]


def _source(pack: Pack) -> dict[str, str]:
    if isinstance(pack, ShippedPack):
        return {"shipped": pack.name}
    return asdict(pack) if isinstance(pack, TextPack) else {"path": os.fspath(pack)}
