"""One script and one style sheet for each game's page, joined from their sources at start-up.

Thirty small files would be thirty requests. Joining them here keeps the sources plain ES modules
with no build step, as long as they keep to the forms of import and export below.
"""

import logging
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from django.contrib.staticfiles import finders

from campaigns.core.games import systems

IMPORT = re.compile(r'^import (?:(\{[\w\s,]+\}) from )?"(\.[\w./-]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
SHEETS = (
    "base",
    "table",
    "status",
    "sheet",
    "cast",
    "board",
    "deck",
    "tokens",
    "board_cards",
    "fixtures",
    "editor",
    "log",
    "talk",
    "binder",
    "tables",
    "cues",
    "library",
    "importing",
    "find",
    "sound",
    "desk",
    "captions",
    "stage",
    "phone",
    "likely",
    "results",
)
TABLE_SCRIPT = "js/table.js"
TABLE_ONLY = (
    "table",
    "sheet",
    "cast",
    "board_cards",
    "editor",
    "talk",
    "binder",
    "tables",
    "cues",
    "library",
    "importing",
    "find",
    "desk",
    "phone",
    "likely",
    "results",
)
DISPLAY_SHEETS = tuple(name for name in SHEETS if name not in TABLE_ONLY)
DISPLAY_SCRIPT = "js/display.js"

logger = logging.getLogger(__name__)


def bundles() -> Iterator[tuple[str, str]]:
    """Each bundle's file name and text."""
    # A slug has no dot, so no game's bundle can take one of the display's names.
    yield "all.display.js", joined(*filter(finders.find, [DISPLAY_SCRIPT]))
    for slug in systems():
        yield f"{slug}.css", _styles(SHEETS, f"games/{slug}.css")
        yield f"{slug}.display.css", _styles(DISPLAY_SHEETS, f"games/{slug}.css", "css/display.css")
        try:
            script = joined(*filter(finders.find, (TABLE_SCRIPT, f"games/{slug}.js")))
        except ValueError as error:
            logger.error("The game “%s” is served without its script: %s", slug, error)
            script = joined(TABLE_SCRIPT)
        yield f"{slug}.js", script


def joined(*entries: str) -> str:
    """Join static modules into one script. Each gets its own scope, after all that it imports."""
    variables: dict[str, str] = {}
    scopes: list[str] = []

    def include(file: str) -> str:
        if file not in variables:
            name = variables[file] = "$" + re.sub(r"\W", "_", file.removesuffix(".js"))
            source = IMPORT.sub(lambda found: imported(file, *found.groups()), _read(file))
            exports, source = ", ".join(EXPORT.findall(source)), EXPORT.sub("", source)
            if other := re.search(r"^(im|ex)port\b.*", source, re.MULTILINE):
                raise ValueError(f"{file} cannot be joined, because of: {other[0]}")
            scopes.append(f"const {name} = (() => {{\n{source}\nreturn {{ {exports} }};\n}})();")
        return variables[file]

    def imported(importer: str, bindings: str | None, target: str) -> str:
        module = include(posixpath.normpath(posixpath.join(importer, "..", target)))
        return f"const {bindings} = {module};" if bindings else ""

    for entry in entries:
        include(entry)
    return "\n".join(scopes)


def _styles(shared: tuple[str, ...], *last: str) -> str:
    sheets = (*(f"css/{name}.css" for name in shared), *last)
    return "\n".join(map(_read, filter(finders.find, sheets)))


def _read(file: str) -> str:
    """A static file, whether it is Bulkhead's own or an installed game's."""
    if file.startswith("..") or not (path := finders.find(file)):
        raise ValueError(f"{file} is missing")
    return Path(path).read_text(encoding="utf-8")
