"""Small pieces of English that every game's sentences need."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or f'{noun}s'}"


def ordinal(number: int) -> str:
    """As in "2nd" and "12th"."""
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def listed(words: Sequence[str], most: int | None = None) -> str:
    """As in "air, food and water", or "air, food and 3 more" if it may name at most two."""
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def spaced(name: str) -> str:
    return name.replace("_", " ")


def sentence_case(name: str) -> str:
    """As in "Left arm". Unlike `str.capitalize`, it leaves "CQB" alone."""
    return name[:1].upper() + spaced(name[1:])


def title_of(name: str) -> str:
    return spaced(name).title()


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
