"""Every game's commands, as one type for the OpenAPI schema."""

from collections import Counter
from typing import Any, Union

from pydantic import BaseModel, RootModel, create_model

from campaigns.core.games import systems
from rules.engine import Command


def any_command() -> type[BaseModel]:
    kinds = dict.fromkeys(kind for game in systems().values() for kind in game.commands.values())
    names = Counter(kind.__name__ for kind in kinds)
    named = (_named_apart(kind) if names[kind.__name__] > 1 else kind for kind in kinds)
    union: Any = Union[*named]
    return create_model("Command", __base__=RootModel[union])


def _named_apart(kind: type[Command]) -> type[Command]:
    """As in `StressAttack`. Pydantic would use the module's path, which changes with any move."""
    package = kind.__module__.removeprefix("rules.").partition(".")[0]
    return create_model(package.title() + kind.__name__, __base__=kind, __doc__=kind.__doc__)
