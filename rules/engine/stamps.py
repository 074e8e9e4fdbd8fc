"""Telling at a glance whether any of some shelves has changed.

A set of kinds is an integer with a bit for each, because pushing one command asks this thousands
of times.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import compress, count
from operator import is_not, itemgetter

Kinds = int
Stamps = Mapping[str, object]
"""Each kind's stamp. It has one for any kind that is asked for."""

_bits: dict[str, Kinds] = {}
_places = count()


@cache
def bit_of(kind: str) -> Kinds:
    return _bits.setdefault(kind, 1 << next(_places))


def kinds_of(names: Iterable[str]) -> Kinds:
    return sum(map(bit_of, set(names)))


@lru_cache(maxsize=4_096)
def picker(kinds: Kinds) -> Callable[[Stamps], tuple[object, ...]]:
    """Takes these kinds' stamps out of them all, as a tuple."""
    names = _names(kinds)
    if len(names) > 1:
        return itemgetter(*names)
    return (lambda stamps: (stamps[names[0]],)) if names else lambda stamps: ()


def differing(kinds: Kinds, old: tuple[object, ...], new: tuple[object, ...]) -> Kinds:
    """Those of these kinds whose picked stamps are not the same."""
    return sum(compress(_single_bits(kinds), map(is_not, old, new)))


def _names(kinds: Kinds) -> list[str]:
    return sorted(name for name, bit in _bits.copy().items() if bit & kinds)


@lru_cache(maxsize=4_096)
def _single_bits(kinds: Kinds) -> tuple[Kinds, ...]:
    return tuple(map(bit_of, _names(kinds)))
