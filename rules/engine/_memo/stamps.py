"""A quick test of whether any of several shelves has changed.

A set of kinds is an integer with a bit for each, because sending one command's result to the
browsers makes this test thousands of times.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import compress, count
from operator import is_not, itemgetter
from typing import Any

Kinds = int
Stamps = Mapping[str, object]
"""Each kind's stamp. It has one for any kind that is asked for."""
Pick = Callable[[Stamps], object]
"""Gives the stamp of one kind, or a tuple of those of several."""

_bits: dict[str, Kinds] = {}
_places = count()


@cache
def bit_of(kind: str) -> Kinds:
    return _bits.setdefault(kind, 1 << next(_places))


def kinds_of(names: Iterable[str]) -> Kinds:
    return sum(map(bit_of, set(names)))


@lru_cache(maxsize=4_096)
def picker(kinds: Kinds) -> tuple[Kinds, Pick]:
    """A shared copy of this set of kinds, and a function that picks out their stamps."""
    return kinds, itemgetter(*_names(kinds)) if kinds else lambda stamps: None


def differing(kinds: Kinds, old: Any, new: Any) -> Kinds:
    """Which of these kinds have changed, given two picks that are known to differ."""
    bits = _single_bits(kinds)
    return sum(compress(bits, map(is_not, old, new))) if len(bits) > 1 else kinds


def _names(kinds: Kinds) -> list[str]:
    return sorted(name for name, bit in _bits.copy().items() if bit & kinds)


@lru_cache(maxsize=4_096)
def _single_bits(kinds: Kinds) -> tuple[Kinds, ...]:
    return tuple(map(bit_of, _names(kinds)))
