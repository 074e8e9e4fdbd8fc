"""The starter campaign: a salvage crew boards a tug that has stopped answering."""

from rules.boards.map import Map
from rules.boards.zones.plan import Link
from rules.common.zones.aliases import new_alias
from rules.common.zones.deck import build_deck
from rules.common.zones.memory import memory_of
from rules.common.zones.token import Token
from rules.engine import FirstSteps, Play
from rules.stress.hunt.creatures import spawn
from rules.stress.sheet import Sheet
from rules.stress.starter import decks
from rules.stress.starter.acts import ACTS
from rules.stress.starter.crew import CREW, SURVIVOR, Member
from rules.stress.story.agendas import Agenda
from rules.stress.tables.acts import ActTable
from rules.stress.tables.creatures import CreatureTable
from rules.stress.tables.gear import GearTable

TITLE = "The Patient Margin"
LOWER_DECK = "Works deck"

LAIRS = {"tallyman": "Cold store", "counted": "Keel passage", "clinker": "Battery room"}
ALIASES = {"counted": "A man in overalls", "clinker": "Moving gravel"}
SUIT = {"air": 5, "water": 4, "food": 3, "power": 4}

OPENING_WORDS = (
    "The ore tug Patient Margin stopped answering nineteen days ago. The job is simple: go in, "
    "take the flight recorder from the bridge, and get out before your suits run dry."
)
FIRST_STEPS = FirstSteps(
    from_nothing=(
        "On the map, press Generate a deck, or draw or import one.",
        "Have each player press New character, and choose a career.",
        "Tap a zone on the map, and press Bring the party.",
        "Tap another zone, press Place, and choose a creature.",
        "Open Binder. Press New page to write your scenario, or Import to bring it in.",
    ),
    in_the_starter=(
        "Open Story and press Start Act I. Its notes say what happens.",
        "Tap a zone on the map to read what is in it.",
        "When the crew searches a room, press Turn. Everyone in play rolls for air.",
        "Drag the Tallyman (T) to the crew, tap it, and press Start a fight.",
    ),
    has_starter=lambda view: any(map.name == LOWER_DECK for map in view.all(Map)),
)


def board_the_patient_margin(play: Play) -> None:
    zones = {
        **build_deck(play, "Main deck", decks.MAIN_ROOMS, decks.MAIN_OPENINGS),
        **build_deck(play, LOWER_DECK, decks.LOWER_ROOMS, decks.LOWER_OPENINGS),
    }
    for one, other, type, secret in decks.LINKS:
        play.create(Link, zones=(zones[one].id, zones[other].id), type=type, secret=secret)
    for member in CREW:
        sheet = _add_member(play, member, supplies=SUIT, story_points=1)
        play.create(Token, character=sheet.id, zone=zones["Aft passage"].id)
        play.put(memory_of(play.world, sheet.id, zones["Airlock"].id))
    play.create(Token, character=_add_member(play, SURVIVOR).id, zone=zones["Crawlway"].id)
    for species, lair in LAIRS.items():
        creature = spawn(play, play.world.the(CreatureTable).row(species))
        play.create(Token, character=creature.id, zone=zones[lair].id)
        if species in ALIASES:
            play.put(new_alias(creature.id, ALIASES[species]))
    play.change(play.world.the(ActTable), rows=ACTS)
    play.tell(OPENING_WORDS, kind="say")


def _add_member(play: Play, member: Member, **fields: object) -> Sheet:
    catalogue = play.world.the(GearTable)
    gear = [catalogue.row(id).as_gear(play.outside.new_id()) for id in member.kit]
    sheet = play.create(Sheet, gear=gear, **member.sheet, **fields)
    for act, text in enumerate(member.agendas, 1):
        play.create(Agenda, character=sheet.id, act=act, text=text, holder=sheet.name)
    return play.change(sheet, health=sheet.full_health)
