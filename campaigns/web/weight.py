"""What a text will take in memory once it is parsed. Exports are weighed as imports are."""

from campaigns.core.limits import TooLarge

BYTES_A_VALUE = 100
TEXT_A_VALUE = 10
"""A typical value's length, for saying how many values a limit allows."""
HEAVIEST_PIECE = 44_000_000
"""The most bytes of memory for one command's data. Storing it takes five copies."""
HEAVIEST_WORLD = 5 * HEAVIEST_PIECE


def values_in(text: bytes, separators: bytes = b",[{") -> int:
    return sum(map(text.count, separators))


def weight(text: bytes, separators: bytes = b",[{") -> int:
    """Estimate the bytes once parsed. Text counts four times, as any string with an emoji does."""
    return 4 * len(text) + BYTES_A_VALUE * values_in(text, separators)


def weight_in_a_world(entity: bytes) -> int:
    """The weight of a loaded entity, whose ASCII text takes one byte a character and not four."""
    is_plain = entity.isascii() and b"\\u" not in entity
    return weight(entity) - (3 * len(entity) if is_plain else 0)


def require_light(what: str, weight: int, most: int | None = None, advice: str = "") -> None:
    most = most or HEAVIEST_PIECE
    if weight > most:
        values = round(most // (BYTES_A_VALUE + 4 * TEXT_A_VALUE), -5)
        raise TooLarge(
            f"{what} holds too much. The most is about {values:,} values, "
            f"or {most // 4 // 10**6} MB of text. {advice}".strip()
        )
