"""Colonials: militia armies, built to a points limit, fight on a hex board."""

from rules.colonials.army import commands as lists
from rules.colonials.army.lists import Army, own_armies
from rules.colonials.battle.state import Battle, under_way
from rules.colonials.battle.unit import Unit, shown_units
from rules.colonials.board.ground import Board
from rules.colonials.combat import attacks, beams, illumination, scatterpack
from rules.colonials.computer import next_command
from rules.colonials.cues import CUE_RULES
from rules.colonials.movement import moves, overrun, paradrops, transport
from rules.colonials.muster import deployment, fielding, painting, scenarios
from rules.colonials.offers import battle_offers
from rules.colonials.parcels import UnpackArmy, UnpackBoard
from rules.colonials.screen import screen
from rules.colonials.screen.findable import FIND_RULES
from rules.colonials.tables.stats import TABLES
from rules.colonials.turn import phases, support, victory
from rules.common.binder import with_binder
from rules.common.sides import SIDES
from rules.common.sides.side import seating_for
from rules.common.sound import SOUND
from rules.common.stage import STAGE
from rules.common.tables import tables
from rules.common.talk import TALK
from rules.engine import FirstSteps, Part, System, in_the_open

ARMIES = Part(
    kinds=(Army,),
    commands=(
        lists.CreateArmy,
        lists.RenameArmy,
        lists.DeleteArmy,
        lists.AddElement,
        lists.EditElement,
        lists.EditKit,
        lists.RemoveElement,
        UnpackArmy,
    ),
    lenses={Army: own_armies},
    offers=(lists.army_offers,),
    upkeep=(lists.LIST_LIMIT,),
)

BATTLE = Part(
    kinds=(Battle, Board, fielding.Muster, Unit, paradrops.DropPlan, paradrops.LandingPrompt),
    commands=(
        scenarios.NewBattle,
        painting.NewBoard,
        painting.PaintHexes,
        painting.MarkObjective,
        UnpackBoard,
        fielding.SetTerms,
        fielding.FieldArmy,
        fielding.DeclareReady,
        deployment.DeployUnit,
        paradrops.PlanDrop,
        paradrops.Drop,
        moves.MoveUnit,
        moves.MoveTeam,
        moves.TurnUnit,
        transport.BoardVehicle,
        overrun.Overrun,
        attacks.Attack,
        attacks.FireTeam,
        illumination.Illuminate,
        scatterpack.Bombard,
        support.HealSoldier,
        support.RepairVehicle,
        phases.Hold,
        phases.EndPhase,
        victory.Concede,
    ),
    lenses={
        Battle: in_the_open(Battle),
        Board: in_the_open(Board),
        fielding.Muster: fielding.shown_musters,
        Unit: shown_units,
        paradrops.DropPlan: paradrops.own_plans,
    },
    offers=(battle_offers,),
    upkeep=(
        fielding.follow_lists,
        fielding.unready_if_an_army_changed,
        fielding.keep_new_faults_secret,
        fielding.unready_if_repriced,
        beams.end_broken_beams,
        victory.end_if_wiped_out,
    ),
    waits=(phases.whose_turn,),
)

FIRST_STEPS = FirstSteps(
    from_nothing=(
        "Press Play beside Olive. If nobody is taking Rust, press Computer beside it.",
        "Under Olive's army, pick a list and press Field. To write your own, press New list.",
        "Press Olive is ready. When both sides are, place your units on the board.",
    ),
    in_the_starter=(
        "Press Play beside Olive. If nobody is taking Rust, press Computer beside it.",
        "Tap a soldier, press Whole team, and tap a lit hex on the way to a flag.",
        "Press End movement. Next unit then finds each soldier who has a shot, and gives the odds.",
        "Paratroops come in any movement phase: pick their team, tap a hex and press Drop.",
    ),
    has_starter=under_way,
)

SYSTEM = System(
    slug="colonials",
    title="Colonials",
    parts=with_binder(
        SIDES,
        ARMIES,
        BATTLE,
        tables(*TABLES),
        TALK,
        STAGE,
        SOUND,
        Part(declares=(CUE_RULES, FIND_RULES)),
    ),
    screen=screen,
    set_up=scenarios.set_up,
    starter=scenarios.start_at_the_pump_house,
    starter_title=scenarios.SCENARIOS[scenarios.STARTER].name,
    first_steps=FIRST_STEPS,
    side_title="Battle",
    seating=seating_for(under_way),
    opponent=next_command,
)
