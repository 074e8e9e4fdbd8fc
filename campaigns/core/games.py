"""Finding the games. Each is a package that exports a `SYSTEM`.

A built-in game is a folder under `rules`, and an installed one has an entry point named after its
slug. An installed game that cannot be used is left out, so that the others can still be played.
"""

import pkgutil
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType

import rules
from rules.engine import System

ENTRY_POINTS = "bulkhead.games"
SLUG = re.compile(r"[-\w]{1,32}", re.ASCII)


@dataclass
class Installed:
    """The installed games, by slug."""

    packages: dict[str, ModuleType] = field(default_factory=dict)
    errors: dict[str, Exception] = field(default_factory=dict)

    def folders(self) -> list[Path]:
        """Each may hold templates/, static/ and docs/rules/, laid out as Bulkhead's own are."""
        return [_folder_of(package) for package in self.packages.values()]


@cache
def systems() -> Mapping[str, System]:
    built_in = (import_module(f"rules.{name}") for name in _folders_under_rules())
    packages = (*installed().packages.values(), *built_in)
    games = {each.SYSTEM.slug: each.SYSTEM for each in packages if hasattr(each, "SYSTEM")}
    return dict(sorted(games.items(), key=lambda item: (not item[1].main, item[1].title)))


@cache
def installed() -> Installed:
    found, entries = Installed(), entry_points(group=ENTRY_POINTS)
    for slug in sorted(entries.names):
        try:
            found.packages[slug] = _load(*entries.select(name=slug))
        except Exception as error:
            found.errors[slug] = error
    return found


def why_missing(slug: str) -> str:
    """For players, so it leaves out the error itself, which may hold the server's paths."""
    if slug in installed().errors:
        return f"The game “{slug}” is installed but cannot be loaded. The server's log says why."
    return f"The game “{slug}” is not installed on this server."


def _load(entry: EntryPoint, *rivals: EntryPoint) -> ModuleType:
    if rivals:
        # Neither is chosen, since the wrong one would write into the other's campaigns.
        names = " and ".join(sorted(each.value for each in (entry, *rivals)))
        raise ValueError(f"{names} have the same slug. Uninstall all but one.")
    if entry.name in _folders_under_rules():
        raise ValueError(f"{entry.value} has a slug that Bulkhead itself uses.")
    package = import_module(entry.module)
    system = getattr(package, "SYSTEM", None)
    if not (isinstance(system, System) and hasattr(package, "__path__")):
        raise ValueError(f"{entry.value} must be a package that exports a SYSTEM.")
    if system.slug != entry.name:
        raise ValueError(f"Its entry point must be named after its slug, “{system.slug}”.")
    if not SLUG.fullmatch(system.slug):
        raise ValueError("A slug is at most 32 letters, digits, hyphens and underscores.")
    # The API's schema describes all games at once, so one bad command would break it for all.
    for command in system.commands.values():
        command.model_json_schema()
    # Likewise, all games' styles and scripts are collected together.
    for path in _folder_of(package).glob("static/**/*"):
        if path.suffix in (".css", ".js") and not _is_utf_8(path.read_bytes()):
            raise ValueError(f"{path} must be saved as UTF-8.")
    return package


def _is_utf_8(contents: bytes) -> bool:
    return contents.decode(errors="ignore").encode() == contents


def _folder_of(package: ModuleType) -> Path:
    return Path(package.__path__[0])


def _folders_under_rules() -> list[str]:
    return [each.name for each in pkgutil.iter_modules(rules.__path__) if each.ispkg]
