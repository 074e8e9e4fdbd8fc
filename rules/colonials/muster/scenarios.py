"""Three scenarios of our own, and starting a new battle."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import Field

from rules.boards.hexes.grid import Hex
from rules.colonials.battle.state import BOTH, SIDE_NAMES, Battle, Terms, under_way
from rules.colonials.battle.unit import Unit
from rules.colonials.board.ground import Board
from rules.colonials.movement.paradrops import DropPlan
from rules.colonials.muster.fielding import begin_fighting, deploy_both, field_army
from rules.colonials.tables.stats import DEFAULTS
from rules.common.sides.consent import lapse_consent, require_right
from rules.common.sides.side import create_sides
from rules.engine import Command, Play, View

ScenarioKey = Literal["pump-house", "tern-ford", "kessler-flats"]


class Scenario(NamedTuple):
    name: str
    briefing: str
    terms: Terms
    armies: tuple[str, str]
    objectives: tuple[Hex, ...]
    north: str
    """The north half of the board. The south is the same, turned half round."""

    @property
    def terrain(self) -> tuple[str, ...]:
        north = self.north.split()
        return (*north, *(line[::-1] for line in reversed(north)))


SCENARIOS: Mapping[ScenarioKey, Scenario] = {
    "pump-house": Scenario(
        name="The Pump House",
        briefing=(
            "Two settlements draw on one aquifer, and the dry season has come. "
            "Each has sent a squad to hold the pumps and the wellheads."
        ),
        terms=Terms(points=150),
        armies=("line-squad", "raiding-squad"),
        objectives=("0802", "0806", "1107", "1111"),
        north="""
            ..TT.......wwWw..TT.
            .TT...T.....wws...T.
            .....TT.B...ss......
            ......T.......TT....
            ======.....T..T.....
            ....T.====.TT.......
            ...TT...B=......B...
        """,
    ),
    "tern-ford": Scenario(
        name="Tern Ford",
        briefing=(
            "The river Tern has two bridges, and rapids between them. Infantry can wade; "
            "vehicles cannot. Rust is fighting for its home world, and takes no prisoners."
        ),
        terms=Terms(points=150, home_world="rust"),
        armies=("line-squad", "ranger-squad"),
        objectives=("0902", "1004", "1311", "1413"),
        north="""
            .TT.....ss.r......TT....
            TT...T...s.r....TTT.....
            ....TT...B.rr...........
            ============H===========
            ......T...B.r..TT...B...
            ..B..TT.....rs..T.......
            ........T...Rss......ww.
            ...T...TT..RR.....T..wW.
        """,
    ),
    "kessler-flats": Scenario(
        name="Kessler Flats",
        briefing=(
            "A platoon a side, on open ground made for guns and paradrops. "
            "The ore depots along the river decide who ships this year's output."
        ),
        terms=Terms(points=600, turns=10),
        armies=("mixed-platoon", "tiger-platoon"),
        objectives=("1605", "1713", "2216", "2324"),
        north="""
            ...TT..........ss...r.......TTT.........
            ..TTTT........sss...r......TTTT....ww...
            ...TT......T...s...rr.......T.....wWWw..
            ..........TTT......r...............wWw..
            ...........T.......r....TT..........w...
            .....B..........B..r...TTT....B.........
            ...............BB..rr...T....BB.........
            ====================H===================
            ........TT..........r..........TT.......
            .......TTTT...T.....r..ss.....TTT.......
            ..ww....T....TT.....R..sss.....T....T...
            ..wWw........T......R...s..........TT...
            ...w................r......TT...........
            ......TT.........B..r.....TTT...B.......
            .....TTT..T.....BB.rr......T............
        """,
    ),
}
STARTER: ScenarioKey = "pump-house"


class NewBattle(Command):
    """Clear the board and muster again: for a scenario, or else on the same ground (GM)."""

    type: Literal["new_battle"] = "new_battle"
    scenario: ScenarioKey | None = Field(default=None, description="It brings its own armies.")

    def check(self, view: View) -> None:
        view.require_gm("start a new battle")
        if under_way(view):
            require_right(view, "edit", "abandon this battle")

    def run(self, play: Play) -> None:
        play.remove(*play.world.all(Unit), *play.world.all(DropPlan))
        lapse_consent(play)
        old = play.world.the(Battle)
        play.put(Battle(id=old.id, terms=old.terms, briefing=old.briefing))
        if self.scenario:
            _load_scenario(play, SCENARIOS[self.scenario])
        play.tell(play.actor, f" calls a muster for {play.world.the(Board).name}.")


def set_up(play: Play) -> None:
    for kind, rows in DEFAULTS.items():
        play.create(kind, rows=rows)
    create_sides(play, SIDE_NAMES)
    scenario = SCENARIOS[STARTER]
    play.create(Battle, terms=scenario.terms, briefing=scenario.briefing)
    play.create(Board, name=scenario.name, terrain=scenario.terrain, objectives=scenario.objectives)


def start_at_the_pump_house(play: Play) -> None:
    _load_scenario(play, SCENARIOS[STARTER])
    deploy_both(play)
    play.tell(SCENARIOS[STARTER].briefing)
    begin_fighting(play, "olive")


def _load_scenario(play: Play, scenario: Scenario) -> None:
    board = play.world.the(Board)
    play.change(board, name=scenario.name, terrain=scenario.terrain, objectives=scenario.objectives)
    play.change(play.world.the(Battle), terms=scenario.terms, briefing=scenario.briefing)
    for side, army in zip(BOTH, scenario.armies, strict=True):
        field_army(play, side, army)
