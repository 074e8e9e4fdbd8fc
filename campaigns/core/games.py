"""Games are discovered, not listed: any folder under `rules` that exports a `SYSTEM`."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

import rules
from rules.engine import System


@cache
def systems() -> Mapping[str, System]:
    folders = (each.name for each in pkgutil.iter_modules(rules.__path__) if each.ispkg)
    modules = (importlib.import_module(f"rules.{folder}") for folder in folders)
    found = (getattr(module, "SYSTEM", None) for module in modules)
    games = (system for system in found if isinstance(system, System))
    return {game.slug: game for game in sorted(games, key=lambda game: (not game.main, game.title))}
