"""Squad Moves: soldiers against alien invaders, with two dice and eight moves."""

from rules.common.binder import with_binder
from rules.common.binder.cues.common_steps import ON_ZONES
from rules.common.cast.npcs import npc_part
from rules.common.cast.species import species_part
from rules.common.characters import characters as sheets
from rules.common.limits import Limit
from rules.common.parcels.zone_maps import UnpackZoneMap
from rules.common.sound import SOUND
from rules.common.stage import STAGE
from rules.common.tables import tables as editable
from rules.common.talk import TALK
from rules.common.zones import ZONES
from rules.common.zones.offers import where_to_stand
from rules.engine import ActionRules, Part, Play, System, as_a_stranger, in_the_open
from rules.squad import contacts, starter, upkeep
from rules.squad.characters import alien_action, cast, npcs, parcels, training, weapons
from rules.squad.cues import CUE_RULES
from rules.squad.fight import attacks, falling, positions, wounds
from rules.squad.missions import extraction, memorial, mission
from rules.squad.moves import (
    cheat_death,
    civilians,
    close_quarters,
    custom,
    entrench,
    gm_moves,
    improvise,
    overwatch,
    recon,
    shoot_to_kill,
)
from rules.squad.offers import squad_offers
from rules.squad.rolls import forward, odds
from rules.squad.screen import ICONS, screen
from rules.squad.screen.findable import FIND_RULES
from rules.squad.sheet import Sheet
from rules.squad.tables.defaults import DEFAULTS


def set_up(play: Play) -> None:
    for kind, rows in DEFAULTS.items():
        play.create(kind, rows=rows)
    play.create(mission.Mission, number=1, title="First contact", state="under_way")


CHARACTERS = Part(
    kinds=(contacts.Contact,),
    commands=(
        *(training.ChooseClass, cast.AddAlien, cast.AddCivilian, cast.SetInScene),
        *(weapons.IssueWeapon, weapons.AlterWeapon, weapons.RefillAmmo),
        *(weapons.RemoveSoldierWeapon, parcels.UnpackSoldier, UnpackZoneMap),
        parcels.UnpackAlien,
    ),
    lenses={contacts.Contact: contacts.shown_contacts},
    reveals={contacts.Contact: as_a_stranger},
)
CAST = (species_part(cast.SaveAlien), npc_part(npcs.AddNpc, npcs.CopyCharacter, where_to_stand))
ROLLS = Part(
    kinds=(forward.Forward, gm_moves.GmMove),
    commands=(forward.GrantForward, forward.ClaimForward, forward.RemoveForward),
    lenses={forward.Forward: forward.shown_forwards},
    upkeep=(Limit(forward.Forward, "unspent forwards", 1_000),),
)
MOVES = Part(
    kinds=(
        *(shoot_to_kill.ShotCost, close_quarters.PressTheAttack, entrench.Ward),
        *(overwatch.PickAnAction, overwatch.LineOfFire, overwatch.Reaction),
        *(recon.ReconQuestions, recon.ReconAnswer, custom.Picks, falling.Fate),
        *(civilians.Promise, civilians.Price, civilians.Pledge),
    ),
    commands=(
        *(shoot_to_kill.ShootToKill, close_quarters.CloseQuarters, entrench.Entrench),
        *(overwatch.GoIntoOverwatch, overwatch.AlienActs, recon.Recon),
        *(civilians.PersuadeCivilians, civilians.SettlePromise),
        *(improvise.Improvise, custom.CustomMove, cheat_death.CheatDeath),
    ),
    lenses={civilians.Promise: civilians.shown_promises},
    offers=(squad_offers,),
    upkeep=(Limit(civilians.Promise, "promises", 1_000), upkeep.run_consequences),
)
FIGHT = Part(
    kinds=(positions.Hold, positions.Watch, alien_action.AlienAction, attacks.HoldPrompt),
    commands=(
        *(attacks.SpendHold, positions.LeaveCover, positions.LeaveOverwatch),
        *(wounds.SufferDamage, wounds.GiveAid, wounds.DescribeInjury, wounds.RemoveInjury),
    ),
    lenses={positions.Hold: positions.shown_holds, positions.Watch: positions.shown_watches},
)
MISSIONS = Part(
    kinds=(mission.Mission, memorial.Fallen),
    commands=(
        *(mission.PlanMission, mission.EditMission, mission.BeginMission, extraction.EndMission),
        *(memorial.DeclareDead, memorial.WriteEpitaph),
    ),
    lenses={mission.Mission: mission.shown_missions, memorial.Fallen: in_the_open(memorial.Fallen)},
    upkeep=(Limit(mission.Mission, "missions", 500),),
)

SYSTEM = System(
    slug="squad",
    title="Squad Moves",
    parts=with_binder(
        *(sheets(Sheet), CHARACTERS, ROLLS, MOVES, FIGHT, MISSIONS),
        *(editable(*DEFAULTS), *CAST, ZONES, TALK, STAGE, SOUND),
        Part(declares=(ON_ZONES, CUE_RULES, FIND_RULES)),
    ),
    screen=screen,
    icons=ICONS,
    set_up=set_up,
    action_rules=ActionRules(interrupt=overwatch.interrupt_alien_move),
    starter=starter.drop_into_low_water,
    starter_title=starter.TITLE,
    first_steps=starter.FIRST_STEPS,
    odds=odds.move_odds,
)
