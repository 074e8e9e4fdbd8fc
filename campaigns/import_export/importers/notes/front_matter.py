"""The properties at the top of a note: other programs' own, and those that an export writes."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from zlib import crc32

import yaml

from campaigns.import_export.importers.notes.spans import as_aside
from rules.common.binder.cues.cue import Cue
from rules.common.binder.page import Page
from rules.common.binder.random_table import RandomTable
from rules.common.wording import sentence_case

FRONT_MATTER = re.compile(
    r"\s*+(?P<rule>---|\+\+\+)[ \t]*+\n"
    r"(?P<lines>(?:(?!(?:(?P=rule)|\.\.\.)[ \t]*+$).*+\n){0,2000}+)"
    r"(?:(?P=rule)|\.\.\.)[ \t]*+(?:\n|\Z)",
    re.MULTILINE,
)
NEXT_PROPERTY = re.compile(r"\n(?=[^\s#-])")
PROPERTY = re.compile(r"(?P<name>[\w\"'][^:=\n]{0,60}+)(?::(?!\S)|=)(?P<value>.*+)", re.DOTALL)
LONGEST, MOST_BRACKETS = 50_000, 30
"""A property past these is kept, but not read, since that would be slow."""

KIND, TITLE, ORDER, PICTURES, CHECKSUM = "bulkhead", "title", "order", "pictures", "checksum"
"""What an export writes."""
KINDS = (Page.kind, RandomTable.kind, Cue.kind)


class FrontMatter:
    def __init__(self, lines: str = "") -> None:
        self._properties = NEXT_PROPERTY.split(lines.strip())
        self._by_name = {each.partition(":")[0]: each for each in self._properties}

    def _value(self, name: str) -> object:
        """Each is read by itself, since a template may have left another that is not valid YAML."""
        typed = self._by_name.get(name, "")
        if typed and len(typed) <= LONGEST and sum(map(typed.count, "[{")) <= MOST_BRACKETS:
            with suppress(yaml.YAMLError, RecursionError):
                values = yaml.load(typed, yaml.BaseLoader)
                return values.get(name) if isinstance(values, dict) else None
        return None

    def word(self, name: str) -> str:
        value = self._value(name)
        return value.strip() if isinstance(value, str) else ""

    @cached_property
    def kind(self) -> str:
        """What the note was, if an export of the binder wrote it."""
        return kind if (kind := self.word(KIND)) in KINDS else ""

    @property
    def aliases(self) -> list[str]:
        value = self._value("aliases") or self._value("alias") or []
        names = value.split(",") if isinstance(value, str) else value
        given = [each for each in names if isinstance(each, str)] if isinstance(names, list) else []
        return [each for each in (*given, self.word(TITLE)) if each.strip()]

    @cached_property
    def pictures(self) -> Mapping[str, str]:
        """The name that the page had for each file."""
        value = self._value(PICTURES) if self.kind else None
        pairs = value.items() if isinstance(value, dict) else ()
        return {file: name for file, name in pairs if isinstance(name, str)}

    def vouches_for(self, text: str) -> bool:
        """Whether the text is still as it was exported."""
        return bool(self.kind) and self.word(CHECKSUM) == _checksum(text)

    def as_aside(self) -> str:
        """No reader of the note was shown them. YAML would drop a `#tag`, so this goes by lines."""
        own = (KIND, TITLE, ORDER, PICTURES, CHECKSUM) if self.kind else ()
        lines = [_plainly(each) for each in self._properties if each.partition(":")[0] not in own]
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
