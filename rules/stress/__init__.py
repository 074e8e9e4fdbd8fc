"""Stress Dice: science-fiction horror with pools of six-sided dice."""

from rules.common.binder import with_binder
from rules.common.binder.cues.common_steps import ON_ZONES
from rules.common.cast.npcs import npc_part
from rules.common.cast.species import species_part
from rules.common.characters import characters as sheets
from rules.common.limits import Limit
from rules.common.parcels.rows import ImportRow
from rules.common.parcels.zone_maps import UnpackZoneMap
from rules.common.sound import SOUND
from rules.common.stage import STAGE
from rules.common.tables import tables as editable
from rules.common.talk import TALK
from rules.common.zones import ZONES
from rules.common.zones.offers import where_to_stand
from rules.engine import Part, Play, System, as_a_secret, as_nothing, in_the_open
from rules.stress import starter
from rules.stress.action_rules import ACTION_RULES
from rules.stress.cast import npcs, species
from rules.stress.characters import growth, reserve
from rules.stress.characters.creature_parcels import UnpackCreature
from rules.stress.characters.parcels import UnpackSheet
from rules.stress.cues import CUE_RULES
from rules.stress.dice import story_points
from rules.stress.dice.odds import first_roll_odds
from rules.stress.dice.open_roll import OpenRoll, shown_rolls
from rules.stress.fight import actions, attacks, order, overwatch
from rules.stress.foundry import ALIENRPG
from rules.stress.gear import carrying, supplies
from rules.stress.harm import conditions, wounds
from rules.stress.hunt import creatures, tracker
from rules.stress.nerves import panic, stress_level
from rules.stress.offers import stress_offers
from rules.stress.outcomes import blows, one_chance
from rules.stress.rolls import asked, plain_rolls, second_chances, sheet_rolls
from rules.stress.scene import clock, combatant, contacts, ranges
from rules.stress.screen import ICONS, screen
from rules.stress.screen.findable import FIND_RULES
from rules.stress.sheet import Sheet
from rules.stress.story import acts, agendas, allegiance, describing
from rules.stress.tables.defaults import DEFAULTS
from rules.stress.time import countdowns, passing, rest
from rules.stress.upkeep import UPKEEP


def set_up(play: Play) -> None:
    for kind, rows in DEFAULTS.items():
        play.create(kind, rows=rows)
    for singleton in (supplies.GroupSupplies, clock.Clock, agendas.Story):
        play.create(singleton)


ROLLS = Part(
    kinds=(OpenRoll, asked.AskedRoll, story_points.StoryPointPrompt, one_chance.FailedTry),
    commands=(
        *(sheet_rolls.RollSkill, plain_rolls.RollAttribute, plain_rolls.RollArmor),
        *(second_chances.PushRoll, second_chances.SpendStoryPoint),
        *(second_chances.CloseRoll, second_chances.OverruleRoll),
        *(asked.AskForRoll, asked.RollAsked),
    ),
    lenses={OpenRoll: shown_rolls, one_chance.FailedTry: one_chance.shown_tries},
    offers=(stress_offers,),
)
NERVES = Part(
    kinds=(panic.DropPrompt, panic.WhoPrompt),
    commands=(
        *(stress_level.GainStress, stress_level.RelieveStress, stress_level.UseSignatureItem),
        *(rest.Rest, panic.RollPanic, panic.EndPanic, panic.Unnerve, rest.RestTogether),
    ),
)
GEAR = Part(
    kinds=(supplies.GroupSupplies,),
    commands=(
        *(carrying.AddGear, carrying.TakeGear, carrying.EditGear, carrying.RemoveGear),
        *(carrying.GiveGear, carrying.UseDrug),
        *(sheet_rolls.RollSupply, supplies.SetGroupSupply, growth.TakeKit, growth.SpendExperience),
    ),
    lenses={supplies.GroupSupplies: in_the_open(supplies.GroupSupplies)},
)
FIGHT = Part(
    kinds=(combatant.Combatant, blows.BlockPrompt, overwatch.OverwatchPrompt),
    commands=(
        *(order.DrawCards, order.EndTurn, order.SwapCards, order.EditCombatant, order.LeaveFight),
        *(attacks.Attack, attacks.FinishOff, blows.SpendStunt, wounds.Hazard),
        *(actions.Manoeuvre, actions.Engage, actions.Reload, actions.Tend, actions.Try),
        *(wounds.TakeDamage, wounds.Heal, wounds.Injure, wounds.RemoveInjury),
    ),
    lenses={
        contacts.Contact: contacts.shown_contacts,
        ranges.Bearings: ranges.shown_bearings,
        combatant.Combatant: contacts.shown_combatants,
    },
    reveals={contacts.Contact: contacts.describe, combatant.Combatant: as_nothing},
    waits=(order.whose_card,),
)
HUNT = Part(
    kinds=(tracker.Trail, tracker.Echo),
    commands=(creatures.AddCreature, creatures.CreatureStrike, tracker.UseTracker),
    lenses={tracker.Trail: tracker.shown_trails, tracker.Echo: tracker.shown_echoes},
)
CLOCK = Part(
    kinds=(clock.Clock, countdowns.Countdown),
    commands=(
        *(passing.PassTime, clock.SetClock, conditions.SetCondition),
        *(countdowns.StartCountdown, countdowns.EditCountdown, countdowns.RemoveCountdown),
    ),
    lenses={
        clock.Clock: in_the_open(clock.Clock),
        countdowns.Countdown: countdowns.shown_countdowns,
    },
    reveals={countdowns.Countdown: as_a_secret},
    upkeep=(Limit(countdowns.Countdown, "countdowns", 100),),
)
STORY = Part(
    kinds=(agendas.Story, agendas.Agenda, acts.ReviewPrompt),
    commands=(
        *(agendas.WriteAgenda, acts.StartAct, acts.EndAct, agendas.RevealAgendas),
        *(
            allegiance.TurnTraitor,
            allegiance.JoinParty,
            allegiance.RevealAndroid,
            reserve.SetReserve,
        ),
    ),
    lenses={agendas.Story: in_the_open(agendas.Story), agendas.Agenda: agendas.shown_agendas},
    reveals={Sheet: describing.sheet, agendas.Agenda: describing.agenda},
)
CAST = (
    species_part(species.SaveCreature),
    Part(commands=(species.DeleteCreature,)),
    npc_part(npcs.AddNpc, npcs.CopyCharacter, where_to_stand),
)
PARCELS = Part(
    commands=(UnpackSheet, UnpackCreature, UnpackZoneMap, ImportRow), declares=(ALIENRPG,)
)

SYSTEM = System(
    slug="stress",
    title="Stress Dice",
    parts=with_binder(
        *(sheets(Sheet), editable(*DEFAULTS), ZONES, TALK, SOUND),
        *(ROLLS, NERVES, GEAR, FIGHT, HUNT, CLOCK, STORY, PARCELS, Part(upkeep=UPKEEP)),
        *(*CAST, STAGE),
        Part(declares=(ON_ZONES, CUE_RULES, FIND_RULES)),
    ),
    screen=screen,
    icons=ICONS,
    main=True,
    set_up=set_up,
    action_rules=ACTION_RULES,
    starter=starter.board_the_patient_margin,
    starter_title=starter.TITLE,
    first_steps=starter.FIRST_STEPS,
    odds=first_roll_odds,
)
