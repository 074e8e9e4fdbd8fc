"""The properties at the top of a note: other programs' own, and those that an export writes."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from zlib import crc32

import yaml

from campaigns.import_export.importers.notes.spans import as_aside
from rules.common.wording import sentence_case

FRONT_MATTER = re.compile(
    r"\s*+(?P<rule>---|\+\+\+)[ \t]*+\n"
    r"(?P<lines>(?:(?!(?:(?P=rule)|\.\.\.)[ \t]*+$).*+\n){0,500}+)"
    r"(?:(?P=rule)|\.\.\.)[ \t]*+(?:\n|\Z)",
    re.MULTILINE,
)
NEXT_PROPERTY = re.compile(r"\n(?=[^\s#-])")
PROPERTY = re.compile(r"(?P<name>[\w\"'][^:=\n]{0,60}+)(?::(?!\S)|=)(?P<value>.*+)", re.DOTALL)
LONGEST = 200_000

KIND, TITLE, ORDER, PICTURES, CHECKSUM = "bulkhead", "title", "order", "pictures", "checksum"
"""What an export writes. `KIND` is `page`, `random_table` or `cue`."""


class FrontMatter:
    def __init__(self, lines: str = "") -> None:
        self._lines = lines

    @cached_property
    def _values(self) -> Mapping[str, object]:
        """Templates leave YAML that is not valid, and that is no error."""
        with suppress(yaml.YAMLError, RecursionError):
            if isinstance(values := yaml.load(self._lines[:LONGEST], yaml.BaseLoader), dict):
                return values
        return {}

    def word(self, name: str) -> str:
        value = self._values.get(name)
        return value.strip() if isinstance(value, str) else ""

    @property
    def aliases(self) -> list[str]:
        value = self._values.get("aliases") or self._values.get("alias") or []
        names = value.split(",") if isinstance(value, str) else value
        given = [each for each in names if isinstance(each, str)] if isinstance(names, list) else []
        return [each for each in (*given, self.word(TITLE)) if each.strip()]

    @property
    def pictures(self) -> Mapping[str, str]:
        """The name that the page had for each file."""
        value = self._values.get(PICTURES) if self.word(KIND) else None
        pairs = value.items() if isinstance(value, dict) else ()
        return {file: name for file, name in pairs if isinstance(name, str)}

    def vouches_for(self, text: str) -> bool:
        """Whether the text is still as it was exported."""
        return bool(self.word(KIND)) and self.word(CHECKSUM) == _checksum(text)

    def as_aside(self) -> str:
        """No reader of the note was shown them. YAML would drop a `#tag`, so this goes by lines."""
        own = (KIND, TITLE, ORDER, PICTURES, CHECKSUM) if self.word(KIND) else ()
        typed = NEXT_PROPERTY.split(self._lines.strip())
        lines = [_plainly(each) for each in typed if each.partition(":")[0] not in own]
        words = "\n".join(filter(None, lines))
        return words and as_aside(words)


def split(text: str) -> tuple[FrontMatter, str]:
    """Prose between two rules is no front matter."""
    if found := FRONT_MATTER.match(text):
        lines = found["lines"].strip()
        if not lines or PROPERTY.match(re.sub(r"\A(?:#.*+\n)++", "", lines)):
            return FrontMatter(found["lines"]), text[found.end() :]
    return FrontMatter(), text


def joined(properties: Mapping[str, object], text: str) -> str:
    values = {name: value for name, value in properties.items() if value}
    values[CHECKSUM] = _checksum(text)
    return (
        f"---\n{yaml.safe_dump(values, allow_unicode=True, sort_keys=False, width=999)}---\n{text}"
    )


def _checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def _plainly(typed: str) -> str:
    """Such as “Tags: ship, horror”, however the list was written."""
    if not (found := PROPERTY.fullmatch(typed)):
        return typed
    value = found["value"].strip()
    if value.startswith("- "):
        items = re.split(r"\n[ \t]*+- ", value[2:])
    else:
        items = value[1:-1].split(",") if re.fullmatch(r"\[(?!\[).*\]", value) else [value]
    words = ", ".join(re.sub(r"""^(["'])(.*)\1$""", r"\2", item.strip()) for item in items)
    return words and f"{sentence_case(found['name'].strip())}: {words}"
