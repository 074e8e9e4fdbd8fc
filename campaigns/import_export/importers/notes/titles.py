"""Other programs' names and headings, as the titles that pages and tables can have."""

import re
import unicodedata

from campaigns.web.prose import MARKDOWN
from rules.common.binder.markup import can_be_linked, spoken
from rules.common.names import name_key
from rules.engine import LONGEST_NAME

UNTITLED = "Untitled"
LONGEST_HEADING = 500
UNLINKABLE = str.maketrans("[]|\\", "()//")


def one_line(name: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]+", " ", unicodedata.normalize("NFC", name)).strip()


def title_for(name: str) -> str:
    line = one_line(name) or UNTITLED
    return line if len(line) <= LONGEST_NAME else f"{line[: LONGEST_NAME - 1].rstrip()}…"


def words_of(heading: str) -> str:
    """Without its marks, its pictures and its asides, since readers see a page's title."""
    line = re.sub(r"\s(?:#++|\{#[\w-]++\})$", "", spoken(heading)[:LONGEST_HEADING])
    tokens = MARKDOWN.parseInline(line)[0].children or ()
    return " ".join("".join(token.content for token in tokens).split())


def made_linkable(title: str) -> str:
    return title if can_be_linked(title) else re.sub("%%+", "%", title.translate(UNLINKABLE))


class Distinct:
    """Hands out names that no link would take for each other."""

    def __init__(self, *taken: str) -> None:
        self._counts = dict.fromkeys(map(name_key, taken), 1)

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._counts

    def name(self, wanted: str, ending: str = "") -> str:
        name, key = wanted + ending, name_key(wanted + ending)
        while name in self:
            self._counts[key] += 1
            numbered = f" {self._counts[key]}{ending}"
            name = wanted[: LONGEST_NAME - len(numbered)].rstrip() + numbered
        self._counts[name_key(name)] = 1
        return name
