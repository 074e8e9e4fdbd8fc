"""Names. A campaign's seats never share one, or a whisper could reach the wrong person."""

from collections.abc import Iterable

from rules.common.characters.character import first_unused
from rules.common.talk.whispers import simplified
from rules.engine import Name, Value, plain_errors


class _Named(Value):
    name: Name


def valid_name(text: object) -> str:
    """Held to the same rules as a name in a command."""
    with plain_errors():
        return _Named.model_validate({"name": text}).name


class TakenNames:
    """Names count as one if they read alike, whatever their case, spacing or invisible marks."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._taken = {_as_read(name) for name in names}

    def __contains__(self, name: object) -> bool:
        return _as_read(str(name)) in self._taken

    def take(self, name: str) -> str:
        """The name itself if it is free, or else numbered, as in "Ines 2"."""
        free = first_unused(name, self)
        self._taken.add(_as_read(free))
        return free


def _as_read(name: str) -> str:
    return " ".join(simplified(name).split())
