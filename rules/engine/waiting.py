"""Whom play is waiting for. It is read from a view, so it tells a seat nothing new."""

from rules.engine.system import System, Wait
from rules.engine.view import View


def waits_in(view: View) -> tuple[Wait, ...]:
    return tuple(wait for source in System.of(view).waits for wait in source(view))


def waiting_on_me(view: View) -> tuple[str, ...]:
    own = (view.seat.id, None) if view.seat.is_gm else (view.seat.id,)
    return tuple(wait.reason for wait in waits_in(view) if wait.seat in own)
