"""One script and one style sheet for each game's page, joined from their sources at start-up.

Thirty small files would be thirty requests. Joining them here keeps the sources plain ES modules
with no build step, as long as they keep to the forms of import and export below. A module that is
named in an `import("./a.js")` gets a bundle of its own, which is fetched when it is needed.
"""

import logging
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import tinycss2
from django.contrib.staticfiles import finders

from campaigns.core.games import systems

IMPORT = re.compile(r'^import (?:(\{[\w\s,]+\}) from )?"(\.[\w./-]+)";$', re.MULTILINE)
IMPORT_ON_DEMAND = re.compile(r'\bimport\("(\./[\w./-]+)"\)')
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
"""In the order of the cascade."""
DISPLAY_SHEETS = (
    "base",
    "status",
    "board",
    "deck",
    "tokens",
    "fixtures",
    "log",
    "sound",
    "captions",
    "stage",
)
TABLE_SCRIPT = "js/table.js"
DISPLAY_SCRIPT = "js/display.js"

logger = logging.getLogger(__name__)


def bundles() -> Iterator[tuple[str, str]]:
    """Each bundle's file name and text. A slug has no dot, so no game can take another's name."""
    yield from _scripts("all.display.js", DISPLAY_SCRIPT).items()
    for slug in systems():
        yield f"{slug}.css", _styles(SHEETS, f"games/{slug}.css")
        yield f"{slug}.display.css", _styles(DISPLAY_SHEETS, f"games/{slug}.css", "css/display.css")
        try:
            scripts = _scripts(f"{slug}.js", TABLE_SCRIPT, f"games/{slug}.js")
        except ValueError as error:
            logger.error("The game “%s” is served without its script: %s", slug, error)
            scripts = _scripts(f"{slug}.js", TABLE_SCRIPT)
        yield from scripts.items()


def _scripts(name: str, *entries: str) -> dict[str, str]:
    """A page's script, and those that it loads on demand, which leave out what the page has."""
    script = Script(name, filter(finders.find, entries))
    scripts = {name: script.text}
    for file in sorted(script.on_demand):
        extra = Script(name, [file], loaded=script.modules)
        if extra.on_demand:
            raise ValueError(f"{file} is loaded on demand, so it cannot load others on demand")
        exports = ", ".join(EXPORT.findall(_read(file)))
        text = f"{extra.text}\nexport const {{ {exports} }} = {_variable(file)};"
        scripts[_bundle_for(file, name)] = text
    return scripts


class Script:
    """Static modules joined into one. Each gets its own scope, after all that it imports."""

    def __init__(self, page: str, entries: Iterable[str], loaded: Iterable[str] = ()) -> None:
        self.modules = set(loaded)
        self.on_demand: set[str] = set()
        self._page = page
        self._scopes: list[str] = []
        for entry in entries:
            self._include(entry)

    @property
    def text(self) -> str:
        return "\n".join(["const $modules = (globalThis.$modules ??= {});", *self._scopes])

    def _include(self, file: str) -> None:
        if file in self.modules:
            return
        self.modules.add(file)
        source = IMPORT.sub(lambda found: self._import(file, *found.groups()), _read(file))
        source = IMPORT_ON_DEMAND.sub(lambda found: self._import_on_demand(file, found[1]), source)
        exports, source = ", ".join(EXPORT.findall(source)), EXPORT.sub("", source)
        if other := re.search(r"^(im|ex)port\b.*", source, re.MULTILINE):
            raise ValueError(f"{file} cannot be joined, because of: {other[0]}")
        # Two bundles that are loaded on demand may hold the same module, which must run once.
        scope = f"(() => {{\n{source}\nreturn {{ {exports} }};\n}})()"
        self._scopes.append(f"{_variable(file)} ??= {scope};")

    def _import(self, importer: str, bindings: str | None, target: str) -> str:
        file = _resolved(importer, target)
        self._include(file)
        return f"const {bindings} = {_variable(file)};" if bindings else ""

    def _import_on_demand(self, importer: str, target: str) -> str:
        file = _resolved(importer, target)
        self.on_demand.add(file)
        return f'import("./{_bundle_for(file, self._page)}")'


def _resolved(importer: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(importer, "..", target))


def _identifier(file: str) -> str:
    return re.sub(r"\W", "_", file.removesuffix(".js"))


def _variable(file: str) -> str:
    return f"$modules.{_identifier(file)}"


def _bundle_for(file: str, page: str) -> str:
    return f"{_identifier(file)}.for.{page}"


def _styles(shared: tuple[str, ...], *last: str) -> str:
    sheets = (*(f"css/{name}.css" for name in shared), *last)
    return "\n".join(_without_comments(_read(sheet)) for sheet in filter(finders.find, sheets))


@cache
def _without_comments(css: str) -> str:
    text: str = tinycss2.serialize(tinycss2.parse_component_value_list(css, skip_comments=True))
    return text


def _read(file: str) -> str:
    """A static file, whether it is Bulkhead's own or an installed game's."""
    if file.startswith("..") or not (path := finders.find(file)):
        raise ValueError(f"{file} is missing")
    return Path(path).read_text(encoding="utf-8")
