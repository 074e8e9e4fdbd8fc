"""Firefight: a skirmish of hit locations and fire lanes, fought by cores in skins."""

from rules.common.binder import with_binder
from rules.common.cast.npcs import npc_part
from rules.common.characters import characters
from rules.common.pictures import PICTURES
from rules.common.sides import SIDES
from rules.common.sides.side import seating_for
from rules.common.sound import SOUND
from rules.common.stage import STAGE
from rules.common.tables import tables as editable
from rules.common.talk import TALK
from rules.engine import Part, Play, System, in_the_open
from rules.firefight import actions, starter
from rules.firefight.cues import CUE_RULES
from rules.firefight.fight import Fight, HouseRules
from rules.firefight.fighter import Fighter
from rules.firefight.ground import fog, rulings, terrain
from rules.firefight.ground.pieces import Barrier, Ground, Ruling, Token, within_earshot
from rules.firefight.ground.threats import THREATS
from rules.firefight.movement.advance import ReactionPrompt
from rules.firefight.movement.ambush import AmbushPrompt
from rules.firefight.movement.moves import Move
from rules.firefight.movement.snaps import TakeSnap
from rules.firefight.offers import firefight_offers
from rules.firefight.parcels import UnpackFighter, UnpackGround
from rules.firefight.screen import ICONS, screen
from rules.firefight.setup import npcs, placing, skins
from rules.firefight.shooting.fire import RerollPrompt
from rules.firefight.tables.protection import HOUSE_ARMOR, HOUSE_COVER, Armors, CoverPresets
from rules.firefight.tables.weapons import HOUSE_WEAPONS, Weapons
from rules.firefight.turn import refereeing
from rules.firefight.turn.phases import Advance, shown_fight, whose_action
from rules.firefight.upkeep import UPKEEP


def set_up(play: Play) -> None:
    play.create(Weapons, rows=HOUSE_WEAPONS)
    play.create(Armors, rows=HOUSE_ARMOR)
    play.create(CoverPresets, rows=HOUSE_COVER)
    play.create(HouseRules)
    play.create(Ground, name="Open ground")
    play.create(Fight)


RULES = Part(
    kinds=(
        Ground,
        Barrier,
        Token,
        Ruling,
        skins.SpareSkin,
        HouseRules,
        Fight,
        Advance,
        *THREATS,
        RerollPrompt,
        ReactionPrompt,
        AmbushPrompt,
        actions.InteractPrompt,
    ),
    commands=(
        actions.TakeAim,
        actions.Fire,
        actions.Suppress,
        actions.CoverZone,
        actions.Reload,
        actions.SwitchWeapon,
        actions.Interact,
        actions.Wait,
        actions.Face,
        Move,
        TakeSnap,
        refereeing.StartFight,
        refereeing.EndFight,
        refereeing.Concede,
        refereeing.SetTwoSides,
        refereeing.EditHouseRules,
        placing.PlaceToken,
        placing.RemoveToken,
        placing.HideToken,
        rulings.Overrule,
        terrain.DrawBarrier,
        terrain.RemoveBarrier,
        terrain.RemoveBarriers,
        terrain.EditGround,
        skins.AddSkin,
        skins.RemoveSkin,
        skins.ChangeSkin,
        skins.MendSkin,
        UnpackFighter,
        UnpackGround,
    ),
    lenses={
        Fighter: fog.shown_fighters,
        Token: fog.shown_tokens,
        Fight: shown_fight,
        skins.SpareSkin: skins.shown_skins,
        **{kind: in_the_open(kind) for kind in (Ground, Barrier, HouseRules)},
        Ruling: fog.with_its_tokens(Ruling),
        **{kind: fog.with_its_tokens(kind) for kind in THREATS},
    },
    reveals={Token: placing.describe_token},
    offers=(firefight_offers,),
    upkeep=(skins.SKIN_LIMIT, *UPKEEP),
    waits=(whose_action,),
    earshot=within_earshot,
)

SYSTEM = System(
    slug="firefight",
    title="Firefight",
    parts=with_binder(
        characters(Fighter),
        RULES,
        npc_part(npcs.AddNpc, npcs.CopyCharacter),
        editable(Weapons, Armors, CoverPresets),
        PICTURES,
        SIDES,
        TALK,
        STAGE,
        SOUND,
        Part(declares=(CUE_RULES,)),
    ),
    screen=screen,
    icons=ICONS,
    set_up=set_up,
    seating=seating_for(lambda world: world.the(Fight).on),
    witnesses=fog.sides_that_see,
    starter=starter.take_the_pump_station,
    starter_title=starter.TITLE,
    first_steps=starter.FIRST_STEPS,
)
