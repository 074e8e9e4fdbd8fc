"""One column of a rule table: its values as the cells of a spreadsheet, and back."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import JsonValue

from rules.common.tables.table import MOST_ROWS, AnyTable, Row
from rules.common.wording import spaced
from rules.engine import LONGEST_NAME, View

YES = {"yes", "y", "true", "x", "1", "✓", "ja", "wahr", "oui", "vrai", "sí", "verdadero", "sant"}
NO = {"no", "n", "false", "0", "nein", "falsch", "non", "faux", "falso", "nej", "falskt"}
NOTHING = {"", "-", "–", "—", "none", "n/a"}

LOWEST_TOTAL = "least"
"""The column of a table that is rolled on, which a book prints as a range."""
OTHER_HEADINGS = {
    LOWEST_TOTAL: ("roll", "total", "range", "d6", "from d6", "d66"),
    "name": ("result",),
}

FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")
NUMBER = re.compile(r"([+-]?(?:\d{1,9}(?:[.,]\d+)?|[.,]\d+)(?:e[+-]?\d{1,3})?)\+?")
RANGE = re.compile(r"(\d{1,9})(?:(?:-|to|\.\.)\d+|or(?:more|higher))")
OR_LESS = re.compile(r"(?:≤|<=|<)\d+|\d+or(?:less|lower)")


class BadCell(Exception):
    """The message ends a sentence that begins with the cell's row and column."""


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    shape: Mapping[str, Any]
    """The JSON schema of its values, without null."""
    optional: bool
    default: JsonValue
    choices: Mapping[str, str]
    """The label of each allowed value. Empty if any value is allowed."""

    @property
    def headings(self) -> tuple[str, ...]:
        return (self.name, self.title, *OTHER_HEADINGS.get(self.name, ()))

    def cell(self, value: JsonValue) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int | float):
            return str(value).removesuffix(".0")
        values = value if isinstance(value, list) else [] if value is None else [value]
        return as_text(", ".join(self._label(str(each)) for each in values))

    def value(self, cell: str) -> JsonValue:
        text = from_text(cell)
        type, is_blank = self.shape["type"], text.casefold() in NOTHING
        if type == "string" and not self.choices:
            is_prose = self.shape.get("maxLength", 0) > LONGEST_NAME
            return text if is_prose else re.sub(r"[\t\n]+", " ", text)
        if type == "array":
            return [] if is_blank else self._several(text)
        if is_blank and text.casefold() not in self.choices:
            return self._blank()
        if type == "boolean":
            return _flag(text)
        return self._choice(text) if type == "string" else self._number(text)

    def is_guessed(self, cell: str) -> bool:
        """Whether a cell is blank where a number is needed, and the usual number is not 0."""
        is_number = self.shape["type"] in ("integer", "number") and not self.optional
        return is_number and bool(self.default) and tidy(cell).casefold() in NOTHING

    def _blank(self) -> JsonValue:
        if self.shape["type"] == "boolean":
            return False
        if self.optional:
            return None
        if self.default is None:
            raise BadCell("needs a value")
        return self.default

    def _label(self, value: str) -> str:
        """Write a choice as its label if that reads back as the same value, or else as it is."""
        label = self.choices.get(value, value)
        is_plain = not re.search(r"[,;|]", label) and label.casefold() not in NOTHING
        return label if is_plain and self._meant_by(label) == [value] else value

    def _meant_by(self, text: str) -> list[str]:
        return [text] if text in self.choices else self._spellings.get(plain(text), [])

    @cached_property
    def _spellings(self) -> Mapping[str, list[str]]:
        by_label: dict[str, list[str]] = {}
        for value, label in self.choices.items():
            by_label.setdefault(plain(label), []).append(value)
        return {plain(value): [value] for value in self.choices} | by_label

    def _choice(self, text: str) -> str:
        found = self._meant_by(text)
        if len(found) > 1:
            raise BadCell(f"could be {' or '.join(found[:3])}. Write one of those")
        if not found:
            labels = list(self.choices.values())
            some = ", ".join(labels[:12]) + ("…" if len(labels) > 12 else "")
            raise BadCell(f"has “{text[:40]}”, which is not one of: {some or 'none yet'}")
        return found[0]

    def _several(self, text: str) -> list[JsonValue]:
        parts = [part.strip() for part in re.split(r"[,;|\n]", text) if part.strip()]
        if len(parts) > MOST_ROWS:
            raise BadCell(f"lists more than {MOST_ROWS} things")
        return [self._choice(part) for part in parts]

    def _number(self, cell: str) -> int | float:
        text = re.sub("[−–—]", "-", "".join(cell.split())).casefold()
        if self.name == LOWEST_TOTAL:
            if span := RANGE.fullmatch(text):
                return int(span[1])
            if OR_LESS.fullmatch(text):
                return int(self.shape.get("minimum", 0))
        match = NUMBER.fullmatch(text)
        if match is None:
            hint = ", or a range such as 7-9 (has it been turned into a date?)"
            hint = hint if self.name == LOWEST_TOTAL else ""
            raise BadCell(f"has “{cell[:40]}”, and needs a number{hint}")
        is_whole = self.shape["type"] == "integer"
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}" + (r"[.,]\d{3}" if is_whole else r",\d{3}"), match[1]):
            raise BadCell(f"has “{cell}”, which could be thousands or a decimal. Write it plainly")
        number = float(match[1].replace(",", "."))
        if is_whole and not number.is_integer():
            raise BadCell(f"has “{cell[:40]}”, and needs a whole number")
        return int(number) if is_whole else number


def column_names(model: type[Row]) -> tuple[str, ...]:
    """The name comes first, for people to read, and the id last, as only an upload needs it."""
    own = [name for name in model.model_fields if name not in ("id", "name", "house")]
    return ("name", *sorted(own, key=lambda name: name != LOWEST_TOTAL), "house", "id")


def columns_of(view: View, table: AnyTable) -> list[Column]:
    model, links = type(table.rows[0]), table.column_choices(view)
    schemas = model.model_json_schema()["properties"]
    columns = []
    for name in column_names(model):
        variants = schemas[name].get("anyOf", [schemas[name]])
        shape = next(each for each in variants if each.get("type") != "null")
        choices = {value: spaced(value) for value in shape.get("items", shape).get("enum", ())}
        if name in links:
            # A link to a row that has since been removed must still read back.
            choices = {id: id for row in table.rows for id in _each(getattr(row, name))}
            choices |= {choice.value: choice.label for choice in links[name]}
        title = model.model_fields[name].title or spaced(name).capitalize()
        default = schemas[name].get("default")
        columns.append(Column(name, title, shape, len(variants) > 1, default, choices))
    return columns


def plain(text: str) -> str:
    """A heading or a name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, text.casefold())) or text


def as_text(text: str) -> str:
    """A cell that no spreadsheet runs as a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def from_text(cell: str) -> str:
    text = tidy(cell)
    return text[1:] if text.startswith("'") and FORMULA.match(text[1:]) else text


def tidy(cell: str) -> str:
    return re.sub(r"\r\n?", "\n", cell).strip()


def _each(held: str | tuple[str, ...] | None) -> Iterable[str]:
    return (held,) if isinstance(held, str) else held or ()


def _flag(text: str) -> bool:
    if text.casefold() not in YES | NO:
        raise BadCell(f"has “{text[:40]}”, and needs yes or no")
    return text.casefold() in YES
