"""Whom play is waiting for. It is read from a view, so it tells a seat nothing new."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.prompts import Prompt
from rules.engine.view import View


class Wait(NamedTuple):
    seat: str | None
    """None is the GM."""
    reason: str


def open_questions(view: View) -> Iterator[Wait]:
    return (Wait(prompt.seat, prompt.question) for prompt in view.all(Prompt))


def waits_in(view: View) -> tuple[Wait, ...]:
    return tuple(wait for source in view.system.waits for wait in source(view))


def waiting_on_me(view: View) -> tuple[str, ...]:
    own = (view.seat.id, None) if view.seat.is_gm else (view.seat.id,)
    return tuple(wait.reason for wait in waits_in(view) if wait.seat in own)
