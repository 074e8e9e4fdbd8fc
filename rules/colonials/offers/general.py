"""Offers that are about the battle or the board, rather than about a unit."""

from collections.abc import Iterator

from rules.boards.hexes.grid import LARGEST
from rules.colonials.army.commands import list_choices
from rules.colonials.battle.state import BOTH, SIDE_NAMES, Battle, SideKey, under_way
from rules.colonials.board.ground import SMALLEST, Board
from rules.colonials.muster.fielding import DeclareReady, FieldArmy, Muster, SetTerms
from rules.colonials.muster.painting import MarkObjective, NewBoard, PaintHexes
from rules.colonials.muster.scenarios import SCENARIOS, NewBattle
from rules.colonials.tables.terrain import TerrainTable
from rules.colonials.turn.phases import EndPhase
from rules.colonials.turn.victory import Concede
from rules.common.needs import CHANGES, among, number, one_of
from rules.engine import Choice, Need, Offer, View


def general_offers(view: View) -> Iterator[Offer]:
    yield from onward_offers(view)
    yield from ending_offers(view)
    if view.the(Battle).phase == "muster":
        yield from (field_offer(view, side) for side in BOTH)
        changes = CHANGES.but(label="Terms to change")
        yield Offer("Change the terms", SetTerms(changes={"turns": 8}), (changes,), asks=True)


def onward_offers(view: View) -> Iterator[Offer]:
    """The offers that move the battle on to its next phase."""
    battle = view.the(Battle)
    if battle.phase in ("movement", "combat", "support"):
        yield Offer(f"End {battle.phase}", EndPhase(side=battle.side, phase=battle.phase))
    elif battle.phase in ("muster", "deployment"):
        faulty = battle.phase == "muster" and any(each.faults for each in view.all(Muster))
        deed = "agrees to the broken rules" if faulty else "is ready"
        for side in BOTH:
            ready = DeclareReady(side=side, phase=battle.phase, accept_faults=faulty)
            yield Offer(f"{SIDE_NAMES[side]} {deed}", ready)


def ending_offers(view: View) -> Iterator[Offer]:
    for side in BOTH if under_way(view) else ():
        yield Offer(f"{SIDE_NAMES[side]} concedes", Concede(side=side))
    choices = tuple(
        Choice(value=key, label=f"{each.name}, {each.terms.points} points")
        for key, each in SCENARIOS.items()
    )
    label = "Scenario (with none, the board and armies stay)"
    which = among("scenario", label, choices, optional=True)
    yield Offer("New battle…", NewBattle(), (which,), asks=True)


def field_offer(view: View, side: SideKey) -> Offer:
    army = among("army", "List", view.recall(list_choices))
    example = FieldArmy(side=side, army="line-squad")
    return Offer(f"Field a list for {SIDE_NAMES[side]}", example, (army,), asks=True)


def board_offers(view: View, board: Board) -> Iterator[Offer]:
    yield new_board_offer(board)
    hexes = Need(field="hexes", label="Hexes", type="object")
    terrain = among("terrain", "Terrain", view.the(TerrainTable).choices)
    yield Offer("Paint", PaintHexes(hexes=("0404",), terrain="trees"), (hexes, terrain), asks=True)
    hex = Need(field="hex", label="Hex", type="text")
    yield Offer("Mark an objective", MarkObjective(hex="0404"), (hex,), asks=True)


def new_board_offer(board: Board) -> Offer:
    needs = (
        number("columns", "Columns", SMALLEST, LARGEST),
        number("rows", "Rows", SMALLEST, LARGEST),
        one_of("ground", "Terrain", ("random", "blank")),
    )
    return Offer("New board…", NewBoard(columns=board.columns, rows=board.rows), needs, asks=True)
