"""Small pieces of English that every game's sentences need."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    """As in "air, food and water"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def spaced(name: str) -> str:
    return name.replace("_", " ")


def title_of(name: str) -> str:
    return spaced(name).title()
