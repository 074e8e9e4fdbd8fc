"""Squad Moves: soldiers against alien invaders, with two dice and eight moves."""

from rules.common.characters import characters
from rules.common.parcels.zone_maps import UnpackZoneMap
from rules.common.tables import tables
from rules.common.talk import TALK
from rules.common.zones import ZONES
from rules.engine.play import Play
from rules.engine.system import Part, System
from rules.engine.view import in_the_open
from rules.squad import (
    attacks,
    bestiary,
    cheat_death,
    civilians,
    combat,
    entrench,
    forward,
    improvise,
    memorial,
    mission,
    overwatch,
    positions,
    recon,
    starter,
    weapons,
    wounds,
)
from rules.squad.action import AlienAction
from rules.squad.contacts import Contact, shown_contacts
from rules.squad.default_playbook import CLASSES, MOVES
from rules.squad.extraction import EndMission
from rules.squad.gm_moves import GmMove
from rules.squad.ladder import RUNGS, Ladder
from rules.squad.odds import move_odds
from rules.squad.offers import squad_offers
from rules.squad.parcels import UnpackSoldier
from rules.squad.playbook import ChooseClass, Classes, Moves
from rules.squad.questions import follow_soldiers
from rules.squad.screen import screen
from rules.squad.sheet import Sheet

CONSEQUENCES = (
    wounds.overcome_at_zero,
    cheat_death.drop_moot_fates,
    positions.drop_abandoned,
    attacks.land_unopposed,
    overwatch.keep_watch,
    memorial.keep_the_memorial,
    follow_soldiers,
)


def set_up(play: Play) -> None:
    play.create(Moves, rows=MOVES)
    play.create(Classes, rows=CLASSES)
    play.create(Ladder, rows=RUNGS)
    play.create(bestiary.Bestiary, rows=bestiary.SPECIES)
    play.create(mission.Mission, number=1, title="First contact", state="under_way")


def follow_through(play: Play) -> None:
    """Let consequences run until none is left. An undo restores the world, so it has none."""
    settled = None
    while not play.amended and play.world is not settled:
        settled = play.world
        for step in CONSEQUENCES:
            step(play)


MAKING_MOVES = Part(
    kinds=(
        *(Contact, forward.Forward, positions.Hold, positions.Watch, AlienAction),
        *(GmMove, combat.ShotCost, combat.PressTheAttack, improvise.Picks, cheat_death.Fate),
        *(overwatch.PickAnAction, overwatch.LineOfFire, overwatch.Reaction),
        *(entrench.Ward, attacks.HoldQuestion, recon.ReconQuestions, recon.ReconAnswer),
        *(civilians.Promise, civilians.Price, civilians.Pledge),
    ),
    commands=(
        *(combat.ShootToKill, combat.CloseQuarters, recon.Recon, cheat_death.CheatDeath),
        *(overwatch.GoIntoOverwatch, overwatch.AlienActs, positions.LeaveOverwatch),
        *(entrench.Entrench, attacks.SpendHold, positions.LeaveCover),
        *(civilians.PersuadeCivilians, civilians.SettlePromise),
        *(improvise.Improvise, improvise.CustomMove),
        *(forward.GrantForward, forward.ClaimForward, forward.RemoveForward),
    ),
    lenses={
        Contact: shown_contacts,
        forward.Forward: forward.shown_forwards,
        positions.Hold: positions.shown_holds,
        positions.Watch: positions.shown_watches,
        civilians.Promise: civilians.shown_promises,
    },
    offers=(squad_offers,),
    upkeep=(follow_through,),
)

THE_CAMPAIGN = Part(
    kinds=(mission.Mission, memorial.Fallen),
    commands=(
        ChooseClass,
        *(
            weapons.IssueWeapon,
            weapons.AlterWeapon,
            weapons.RefillAmmo,
            weapons.RemoveSoldierWeapon,
        ),
        *(wounds.SufferDamage, wounds.GiveAid, wounds.DescribeInjury, wounds.RemoveInjury),
        *(bestiary.AddAlien, bestiary.AddCivilian, bestiary.SetInScene),
        *(mission.PlanMission, mission.EditMission, mission.BeginMission, EndMission),
        *(memorial.DeclareDead, memorial.WriteEpitaph),
        *(UnpackSoldier, UnpackZoneMap),
    ),
    lenses={mission.Mission: mission.shown_missions, memorial.Fallen: in_the_open(memorial.Fallen)},
)

SYSTEM = System(
    slug="squad",
    title="Squad Moves",
    parts=(
        characters(Sheet),
        MAKING_MOVES,
        THE_CAMPAIGN,
        tables(Moves, Classes, Ladder, bestiary.Bestiary),
        ZONES,
        TALK,
    ),
    screen=screen,
    set_up=set_up,
    starter=starter.drop_into_low_water,
    starter_title=starter.TITLE,
    odds=move_odds,
)
