"""The Roll buttons of a document: over a table under a die, and in place of `![[Table]]`."""

import re
from collections.abc import Sequence

from django.template.loader import render_to_string
from pydantic import ValidationError

from rules.common.binder.links import Target
from rules.common.binder.markup import BRACKETS, spoken
from rules.common.binder.tables.offers import rolls
from rules.common.binder.tables.pasting import read_pasted
from rules.common.binder.tables.reading import TEXTS, Cells, die_in
from rules.common.binder.tables.rolling import RollOnRows, RollOnTable
from rules.engine import LONGEST_NAME, Malformed, Offer


def embedded_table(table: Target, dice: str, link: str) -> str:
    """`link` is the HTML of the link that opens it."""
    return _card(link, table.name, dice, rolls(RollOnTable(table=table.id)))


def written_table(heading: Cells, text: str, before: str) -> str:
    """Empty unless its first heading is a die.

    It is rolled only in secret if an aside reaches past one cell, since a row is told by itself.
    """
    if not die_in(heading[0].replace("%%", "")):
        return ""
    cells = re.split(r"\n|(?<!\\)\|", BRACKETS.sub(lambda link: link[0].replace("|", ""), text))
    is_aside = any(each.count("%%") % 2 for each in (before, *cells))
    titles = [*re.findall(r"(?m)^#+ +(.+)", before)[-1:], "Table"]
    if len(heading) == 2 and heading[1].strip("*_ ").casefold() not in TEXTS:
        titles.insert(0, heading[1])
    title = " ".join(spoken(titles[0]).strip("#*_ ").split())[:LONGEST_NAME] or titles[-1]
    try:
        reading = read_pasted(text.replace("%%", "") if is_aside else text).reading
        roll = RollOnRows(title=title, dice=reading.dice, rows=reading.rows)
    except (Malformed, ValidationError):
        return ""
    return _card(title, title, reading.dice, rolls(roll)[is_aside:], reading.warnings)


def _card(
    name: str, title: str, dice: str, offers: Sequence[Offer], warnings: Sequence[str] = ()
) -> str:
    context = {"name": name, "title": title, "dice": dice, "rolls": offers, "warnings": warnings}
    return render_to_string("random_tables/written.html", context).strip()
