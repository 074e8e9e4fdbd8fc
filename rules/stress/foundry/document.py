"""A Foundry actor or item, whichever version of Foundry saved it."""

import re

from pydantic import JsonValue

from rules.common.foundry_html import lines_in
from rules.engine import LONGEST_NAME, LONGEST_TEXT, Json, value_at

UNNAMED = "Unnamed"
NO_NUMBER = (None, "", "-", "–", "—")


class Document:
    """Reads values by dotted path. Whatever has to be changed to fit goes into `warnings`."""

    def __init__(self, fields: Json, warnings: list[str]) -> None:
        self.fields = fields
        self.warnings = warnings
        self.type = _spaced(str(fields.get("type"))).casefold()[:LONGEST_NAME]
        self.name = self.one_line(str(fields.get("name") or ""), "A name") or UNNAMED
        if self.name == UNNAMED:
            warnings.append(f"The file's {self.type} has no name.")

    def get(self, path: str) -> JsonValue:
        # Foundry 10 renamed `data` to `system`.
        found = value_at(self.fields.get("system") or self.fields.get("data"), (*path.split("."),))
        return found["value"] if isinstance(found, dict) and "value" in found else found

    def listed(self, name: str) -> list[Json]:
        held = self.fields.get(name)
        return [each for each in held if isinstance(each, dict)] if isinstance(held, list) else []

    def flag(self, path: str) -> bool:
        return str(self.get(path)).lower() in ("true", "1")

    def amount(self, path: str, label: str, least: int, most: int, usual: float) -> float:
        given = self.get(path)
        if given in NO_NUMBER:
            return usual
        text = str(given).strip().replace(",", ".").replace("−", "-")
        if not re.fullmatch(r"[+-]?([0-9]{1,9}(\.[0-9]*)?|\.[0-9]+)", text):
            self.warn(f"{label} is “{str(given)[:20]}”, which is no number, and becomes {usual:g}.")
            return usual
        fitted = min(max(float(text), least), most)
        if fitted != float(text):
            self.warn(f"{label} is {text[:20]}, and becomes {fitted:g}, the nearest allowed here.")
        return fitted

    def number(self, path: str, label: str, least: int, most: int, usual: int = 0) -> int:
        amount = self.amount(path, label, least, most, usual)
        if amount != round(amount):
            self.warn(f"{label} is {amount:g}, and is rounded.")
        return round(amount)

    def text(self, path: str) -> str:
        given = self.get(path)
        if isinstance(given, dict):
            given = given.get("notes")
        lines = lines_in(given) if isinstance(given, str) else []
        return "\n".join(filter(None, map(_spaced, lines)))

    def one_line(self, text: str, label: str) -> str:
        line = _spaced(text)
        if len(line) > LONGEST_NAME:
            self.warnings.append(f"{label} is cut to “{line[:LONGEST_NAME]}”.")
        return line[:LONGEST_NAME]

    def joined(self, paragraphs: list[str], label: str) -> str:
        text = "\n\n".join(filter(None, paragraphs))
        if len(text) > LONGEST_TEXT:
            self.warn(f"only the first {LONGEST_TEXT:,} characters of the {label} are kept.")
        return text[:LONGEST_TEXT]

    def warn(self, sentence: str) -> None:
        self.warnings.append(f"{self.name}: {sentence}")


def _spaced(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())
