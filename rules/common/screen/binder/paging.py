"""Showing a long list of pages or tables a part at a time."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

MOST_LISTED = 40


def part_of(things: Sequence[T], skipped: int) -> tuple[Sequence[T], dict[str, int | None]]:
    """Those to list, and a template's inputs for the buttons that lead to the others."""
    skipped = skipped if skipped < len(things) else 0
    listed = things[skipped : skipped + MOST_LISTED]
    return listed, {
        "earlier": max(0, skipped - MOST_LISTED) if skipped else None,
        "later": skipped + MOST_LISTED,
        "remaining": len(things) - skipped - len(listed),
    }
