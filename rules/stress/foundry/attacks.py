"""A creature's attacks. Foundry has them as the prose of a roll table, in the rule book's words."""

import re

from rules.common.binder.markup import spoken
from rules.common.binder.random_table import RandomTable
from rules.common.names import name_key
from rules.common.tables.table import MOST_ROWS
from rules.engine import LONGEST_NAME, View
from rules.stress.cast.species import AttackFields
from rules.stress.foundry.document import Document
from rules.stress.tables.creatures import MOST_ATTACKS, AttackTable

MOST_DICE = 20
WORDS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)
NUMBER = rf"\b(\d{{1,2}}|{'|'.join(WORDS)})\b"
DICE = re.compile(rf"{NUMBER} (?:base )?dice")
DAMAGE = re.compile(rf"damage:? (?:of |rating )?{NUMBER}|{NUMBER} (?:points? of )?damage")
STRESS = re.compile(r"\+ ?([1-9]) stress|stress(?: level)? \+ ?([1-9])")
TITLE = re.compile(r"\*\*(?P<bold>[^*\n]{1,80})\*\*:?|(?P<plain>[^:.\n]{1,40})[:\n]")


def attacks_of(view: View, actor: Document) -> tuple[AttackFields, ...]:
    """From the random table that has the name of the creature's roll table."""
    title = actor.one_line(str(actor.get("rTables") or ""), "The name of its roll table")
    tables = (each for each in view.all(RandomTable) if name_key(each.title) == name_key(title))
    table = next(tables, None)
    if table is None:
        is_named = title not in ("", "None")
        lack = f"its attacks are in the roll table “{title}”, which did not come with it."
        actor.warn(f"{lack if is_named else 'it has no attacks.'} Add them under Cast, Creatures.")
        return ()
    rows = [row for row in table.rows if row.text.strip()]
    room = min(MOST_ATTACKS, MOST_ROWS - len(view.the(AttackTable).rows))
    if not 0 < len(rows) <= room:
        actor.warn(f"it gets no attacks: “{title}” has {len(rows)} rows, with room for {room}.")
        return ()
    rows.sort(key=lambda row: row.low or 0)
    faces = [row.low or 0 for row in rows]
    fits = len(set(faces)) == len(faces) and set(faces) <= set(range(1, 7))
    if not (fits and table.dice.lower() in ("d6", "1d6")):
        actor.warn("its roll table is not on a d6, so its attacks are all equally likely.")
        faces = [0] * len(rows)
    actor.warn(
        "its attacks' numbers are read from their wording. Check them under Cast, Creatures."
    )
    places = enumerate(zip(rows, faces, strict=True), 1)
    return tuple(_attack(row.text, place, face) for place, (row, face) in places)


def _attack(markdown: str, place: int, face: int) -> AttackFields:
    """Where a row gives several numbers, as for a larger breed, the first are taken."""
    text = spoken(markdown)
    title = TITLE.match(text)
    name = _plain(title["bold"] or title["plain"]).strip(":.! ") if title else ""
    text = _plain(text[title.end() :] if title else text)
    wording = _plain(spoken(markdown)).casefold().replace("-", " ")
    dice = _number(DICE, wording)
    return AttackFields(
        name=(name.capitalize() if name.isupper() else name)[:LONGEST_NAME] or f"Attack {place}",
        least=face or None,
        text=text,
        dice=dice,
        # With no dice it would always hit, and the words seldom mean that.
        damage=_number(DAMAGE, wording) if dice else 0,
        piercing=bool(dice and re.search("armou?r piercing", wording)),
        stress=_number(STRESS, wording),
        panic="panic roll" in wording,
    )


def _plain(markdown: str) -> str:
    words = re.sub(r"\\(.)|\*+|\[\[|\]\]|[\x00-\x08\x0e-\x1f\x7f]", r"\1", markdown)
    return " ".join(words.split())


def _number(pattern: re.Pattern[str], wording: str) -> int:
    found = pattern.search(wording)
    given = next(filter(None, found.groups())) if found else "0"
    return min(WORDS.index(given) + 1 if given in WORDS else int(given), MOST_DICE)
