"""One script and one style sheet for each game's table, joined from their sources at start-up.

Thirty small files would be thirty requests. Joining them here keeps the sources plain ES modules
with no build step, as long as they keep to the forms of import and export below.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from campaigns.core.games import systems

IMPORT = re.compile(r'^import (?:(\{[\w\s,]+\}) from )?"(\.[\w./-]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
SHEETS = ("base", "table", "sheet", "board", "editor", "log", "talk")


def bundles() -> Iterator[tuple[str, str]]:
    """Each one's name and text."""
    static: Path = settings.ASSETS / "static"
    for slug in systems():
        sheets = [*(static / f"css/{name}.css" for name in SHEETS), static / f"games/{slug}.css"]
        yield f"{slug}.css", "\n".join(_text(sheet) for sheet in sheets if sheet.exists())
        entries = (static / "js/table.js", static / f"games/{slug}.js")
        yield f"{slug}.js", joined(*(entry for entry in entries if entry.exists()))


def joined(*entries: Path) -> str:
    """Modules as one, each in a scope of its own and after all that it imports."""
    names: dict[Path, str] = {}
    scopes: list[str] = []

    def include(path: Path) -> str:
        if path not in names:
            name = names[path] = f"${path.parent.name}_{path.stem}".replace("-", "_")
            source = IMPORT.sub(lambda found: imported(path, *found.groups()), _text(path))
            exports, source = ", ".join(EXPORT.findall(source)), EXPORT.sub("", source)
            if other := re.search(r"^(im|ex)port\b.*", source, re.MULTILINE):
                raise ValueError(f"{path.name} cannot be joined, because of: {other[0]}")
            scopes.append(f"const {name} = (() => {{\n{source}\nreturn {{ {exports} }};\n}})();")
        return names[path]

    def imported(importer: Path, bindings: str | None, target: str) -> str:
        module = include((importer.parent / target).resolve())
        return f"const {bindings} = {module};" if bindings else ""

    for entry in entries:
        include(entry.resolve())
    return "\n".join(scopes)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
