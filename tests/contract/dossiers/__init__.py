"""What the contract tests cannot work out for themselves about a game.

A built-in game's dossier is here, named after its slug. An installed game's is `dossier.py` in its
package.

`keep_secrets(cast, variant)` makes one of two worlds (variant 0 or 1) that differ only in what Ines
may not know, in the same number of commands. `discovered(entry)` says whether an entry, as Ines
reads it, has found the difference out. `examples(game)` yields a person and a command for each
command that random play seldom reaches.
"""

from importlib import import_module

from campaigns.core.games import installed


def dossier(system):
    package = installed().packages.get(system)
    return import_module(f"{package.__name__}.dossier" if package else f"{__name__}.{system}")
