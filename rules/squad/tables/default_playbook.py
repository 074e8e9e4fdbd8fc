"""The moves and classes that a new campaign starts with."""

from rules.squad.tables.playbook import BASIC_CLASS, Move, SoldierClass

GM_MOVES = "The GM makes a move."


def _basic(**columns: object) -> Move:
    return Move.model_validate({"everyone": True, "house": False, "on_miss": GM_MOVES, **columns})


def _version(basic: Move, **columns: object) -> Move:
    return basic.but(everyone=False, house=True, **columns)


SHOOT = _basic(
    id="shoot",
    name="Shoot to Kill",
    rule="shoot_to_kill",
    trigger="Fire on an enemy at range.",
    attribute="aim",
    on_success="The shot lands, at no cost.",
    on_partial="The shot lands, at one cost.",
    costs=("danger", "downgrade", "ammo"),
)
CLOSE_QUARTERS = _basic(
    id="close-quarters",
    name="Close Quarters Combat",
    rule="close_quarters",
    trigger="Fight an enemy hand to hand.",
    attribute="aim",
    on_success="The blow lands unanswered, or lands harder and is answered.",
    on_partial="The blow lands, and the enemy strikes back.",
)
OVERWATCH = _basic(
    id="overwatch",
    name="Go into Overwatch",
    rule="overwatch",
    trigger="Wait in a good position, and react before the next alien finishes acting.",
    on_miss="",
    forward=-1,
)
RECON = _basic(
    id="recon",
    name="Recon",
    rule="recon",
    trigger="Take a hard look at an alien, a civilian or the situation.",
    attribute="will",
    on_success="Three questions for the GM.",
    on_partial="One question for the GM.",
    options=(
        "What took place here, not long ago?\n"
        "What is coming next?\n"
        "What here matters to the mission?\n"
        "Who holds the power here?\n"
        "What here is deceptive?"
    ),
    count_on_success=3,
    count_on_partial=1,
    forward=+1,
)
CIVILIANS = _basic(
    id="civilians",
    name="Civilian-Military Interaction",
    rule="civilian_interaction",
    trigger="Talk civilians round, with leverage.",
    attribute="will",
    on_success="They name a price, and a promise will do.",
    on_partial="They name a price, and want proof now that it can be paid.",
)
ENTRENCH = _basic(
    id="entrench",
    name="Entrench",
    rule="entrench",
    trigger="Dig in to guard someone, somewhere or something.",
    attribute="def",
    on_success="Well dug in.",
    on_partial="Thin cover, but cover.",
    count_on_success=3,
    count_on_partial=1,
    forward=+1,
)
IMPROVISE = _basic(
    id="improvise",
    name="Improvise",
    rule="improvise",
    trigger="Try something that training never covered. Say how first.",
    on_success="It works, and the threat passes by.",
    on_partial="It falters: the GM has a worse outcome, a hard bargain or an ugly choice.",
)
CHEAT_DEATH = _basic(
    id="cheat-death",
    name="Cheat Death",
    rule="cheat_death",
    trigger="Rolls by itself when the Damage Threshold reaches 0.",
    on_success="Down, but will make a full recovery.",
    on_partial="A permanent injury, or a last stand.",
    on_miss="Past saving, and dead by the end of the mission.",
)

MOVES = (
    *(SHOOT, CLOSE_QUARTERS, OVERWATCH, RECON, CIVILIANS, ENTRENCH, IMPROVISE, CHEAT_DEATH),
    _version(
        SHOOT,
        id="dead-centre",
        name="Dead Centre",
        on_success="The shot lands a step harder, at no cost.",
        steps=+1,
    ),
    _version(
        OVERWATCH,
        id="patient-eye",
        name="Patient Eye",
        trigger="Go into Overwatch, with no penalty on the shot.",
        forward=0,
    ),
    _version(CLOSE_QUARTERS, id="shield-rush", name="Shield Rush", attribute="def"),
    _version(
        ENTRENCH, id="hold-the-line", name="Hold the Line", count_on_success=4, count_on_partial=2
    ),
    _version(
        RECON,
        id="read-the-ground",
        name="Read the Ground",
        on_success="Four questions for the GM.",
        on_partial="Two questions for the GM.",
        count_on_success=4,
        count_on_partial=2,
    ),
    Move(
        id="slip-ahead",
        name="Slip Ahead",
        trigger="Go on alone, to see what the squad is walking into.",
        attribute="will",
        on_success="Two things go right.",
        on_partial="One thing goes right.",
        on_miss=GM_MOVES,
        options="Nothing notices you.\nYou find a second way in.\nYou are back before it matters.",
        count_on_success=2,
        count_on_partial=1,
    ),
)

CLASSES = (
    SoldierClass(
        id=BASIC_CLASS, name="Soldier", house=False, description="The eight basic moves as written."
    ),
    SoldierClass(
        id="marksman",
        name="Marksman",
        description="Shoots a step harder on a 10+, and without penalty from Overwatch.",
        moves=("dead-centre", "patient-eye"),
    ),
    SoldierClass(
        id="vanguard",
        name="Vanguard",
        description="Fights hand to hand with DEF, and gets one more hold from Entrench.",
        moves=("shield-rush", "hold-the-line"),
    ),
    SoldierClass(
        id="pathfinder",
        name="Pathfinder",
        description="Asks one more question on Recon, and can Slip Ahead of the squad.",
        moves=("read-the-ground", "slip-ahead"),
    ),
)
