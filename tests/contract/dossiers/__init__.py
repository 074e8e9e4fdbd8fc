"""What the contract tests cannot work out for themselves about a game.

A built-in game's dossier is here, named after its slug. An installed game's is `dossier.py` in its
package. docs/adding-a-game.md describes its three functions.
"""

from importlib import import_module

from campaigns.core.games import installed


def dossier(system):
    package = installed().packages.get(system)
    return import_module(f"{package.__name__}.dossier" if package else f"{__name__}.{system}")
