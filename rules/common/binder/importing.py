"""Several imports as one entry, and naming what an import has made."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.boards.map import Map
from rules.common.binder.page import Page, PagePicture
from rules.common.binder.random_table import RandomTable
from rules.common.cast.species import SaveSpecies
from rules.common.characters.character import Character
from rules.common.names import name_of
from rules.common.parcels.parcel import Unpack, unpackers
from rules.common.parcels.rows import ImportRow
from rules.common.seats import gm_alone
from rules.common.tables.table import AnyTable, RuleTable
from rules.common.wording import counted, listed
from rules.common.zones.editor.layout import LayOutMap, LayOutMaps
from rules.engine import (
    ALL_SEEING,
    Change,
    Command,
    Entity,
    Event,
    Json,
    Malformed,
    Play,
    System,
    View,
    run_as_if_sent,
)

MOST_STEPS = 1_000
IMPORTS = (Unpack, LayOutMap, LayOutMaps, SaveSpecies, ImportRow)
ROW = "row"


class Category(NamedTuple):
    """What one of them is called, and what several are."""

    kind: str
    one: str
    several: str = ""


PAGE, MAP = Category(Page.kind, "page"), Category(Map.kind, "map")
FREE = Category(Character.kind, "character for a player", "characters for players")
OF_THE_CAST = Category(Character.kind, "member of the cast", "members of the cast")
RANDOM_TABLE, PICTURE = (
    Category(RandomTable.kind, "random table"),
    Category(PagePicture.kind, "picture"),
)
ROWS = Category(ROW, "row of a rule table", "rows of rule tables")
FOREMOST = (PAGE, MAP, OF_THE_CAST, FREE, RANDOM_TABLE)
"""The order in which they are listed, and in which one is chosen to be opened."""


class Thing(NamedTuple):
    category: Category
    id: str
    name: str


class ImportTogether(Command):
    """Play several imports in turn, as one entry with one undo. An upload sends this itself."""

    can_be_prepared = False
    warns = "never"

    type: Literal["import_together"] = "import_together"
    steps: Annotated[tuple[Json, ...], Field(min_length=1, max_length=MOST_STEPS)]

    def check(self, view: View) -> None:
        """Each step is checked as it is played, since it may stand on those before it."""
        for step in self.steps:
            if not issubclass(System.of(view).command_of(str(step.get("type"))), IMPORTS):
                raise Malformed("Each step must be a command that an upload sends.")

    def run(self, play: Play) -> None:
        system = System.of(play)
        for step in self.steps:
            run_as_if_sent(play, system.parse(step))
        if play.seat.is_gm:
            self._sum_up(play)

    def _sum_up(self, play: Play) -> None:
        """One line stands for all that only the GM would have read."""
        gm = gm_alone(play.world)
        subjects = [event.about for event in play.events if event.about]
        things = things_in(System.of(play), play.changes)
        places = {thing.id: place_of(thing.category) for thing in things}
        first = min(subjects, key=lambda id: places.get(id, len(FOREMOST)), default=None)
        others = [event for event in play.events if event.audience not in (gm, ALL_SEEING)]
        sentence = (play.actor, f" imports {in_words(things) or 'some files'}.")
        play.events = [Event(kind="note", sentence=sentence, audience=gm, about=first), *others]


def things_in(system: System, changes: Iterable[Change]) -> list[Thing]:
    """What is new and has a name of its own. A zone, for one, only belongs to its map."""
    categories = {
        each.kinds[0]: Category(each.kinds[0].kind, each.holds) for each in unpackers(system)
    }
    categories.update(
        [(Page, PAGE), (Map, MAP), (RandomTable, RANDOM_TABLE), (PagePicture, PICTURE)]
    )
    things: list[Thing] = []
    for change in changes:
        was, now = change.before, change.after
        if isinstance(now, RuleTable):
            things += _new_rows(was, now)
        elif isinstance(now, Character) and not was:
            things.append(Thing(OF_THE_CAST if now.npc else FREE, now.id, now.name))
        elif now and not was and type(now) in categories:
            things.append(Thing(categories[type(now)], now.id, name_of(now)))
    return things


def by_category(things: Iterable[Thing]) -> dict[Category, list[Thing]]:
    groups: dict[Category, list[Thing]] = {}
    for thing in sorted(things, key=lambda thing: place_of(thing.category)):
        groups.setdefault(thing.category, []).append(thing)
    return groups


def in_words(things: Sequence[Thing]) -> str:
    """As in "12 pages, 1 map and 3 rows of rule tables"."""
    groups = by_category(
        each._replace(category=ROWS) if each.category.kind == ROW else each for each in things
    )
    return listed(
        [counted(len(own), category.one, category.several) for category, own in groups.items()]
    )


def place_of(category: Category) -> int:
    return FOREMOST.index(category) if category in FOREMOST else len(FOREMOST)


def _new_rows(was: Entity | None, table: AnyTable) -> Iterator[Thing]:
    old = {row.id for row in was.rows} if isinstance(was, RuleTable) else set()
    category = Category(ROW, f"row in {table.title}", f"rows in {table.title}")
    return (Thing(category, row.id, row.name) for row in table.rows if row.id not in old)
