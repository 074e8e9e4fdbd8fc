from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.stress.sheet import Sheet
from rules.stress.tables.creatures import CreatureTable
from rules.stress.tables.gear import GearTable

from .parcels import file_examples
from .zones import keep_map_secrets, map_examples

CREW = ("Ruth Adeyemi", "Noor Haddad", "Imre Solano")

KEPT_FROM_SPECTATORS = True


def keep_secrets(cast, variant):
    gm = cast.with_characters().gm
    keep_map_secrets(cast, variant)
    creature = gm.id("character", "The Tallyman")
    gm.moves("The Tallyman", ("Bridge", "Cargo hold")[variant])
    gm.does("edit_character", character=creature, changes={"name": f"Secret {variant}"})
    gm.does("create_character", name=f"Stowaway {variant}", npc=True)
    bites = [{"name": f"Secret bite {variant}", "dice": face + variant} for face in range(2)]
    gm.does("save_creature", name=f"Brood {variant}", portrait=f"brood{variant}", attacks=bites)
    gm.does("start_act")
    gm.does("draw_cards", characters=[cast.ines.character, creature])
    gm.does("start_countdown", name=f"Doom {variant}", secret=True)
    gm.does("write_agenda", character=cast.ines.character, act=2, text=f"Later {variant}")
    gm.does("write_agenda", character=cast.tomas.character, act=1, text=f"Now {variant}")
    gm.does("roll_skill", character=creature, skill=("mobility", "observation")[variant])
    passing = {"secret_android": bool(variant), "gm_notes": "Changed."}
    gm.does("edit_character", character=cast.tomas.character, changes=passing)
    gm.does("edit_character", character=cast.ines.character, changes={"gm_notes": f"A{variant}"})
    cast.tomas.does(
        "edit_character", character=cast.tomas.character, changes={"notes": f"B{variant}"}
    )


def discovered(entry):
    found = ("Secret", "tracker shows")
    return any(words in event["text"] for event in entry["events"] for words in found)


def examples(game):
    gm = game.gm
    ruth, noor, imre = (game.named(Sheet, name).id for name in CREW)

    def edit(character, **changes):
        return gm, {"type": "edit_character", "character": character, "changes": changes}

    def offer(label, subject=None):
        return gm, gm.offers(subject)[label].command.as_json()

    yield from file_examples(game)
    yield from map_examples(game)
    yield gm, {"type": "set_options", "hand_dice": True}
    yield edit(noor, stress=3, experience=5, gear=[])
    yield offer("Take the career's kit", noor)
    yield offer("Use", noor)
    yield offer("Remove Air sniffer", noor)
    yield offer("Sweep", imre)
    for _ in range(2):
        yield edit(noor, stress=3)
        yield gm, {"type": "roll_panic", "character": noor, "faces": [6]}
    yield offer("Dismiss")
    yield offer("Trauma kit")
    yield gm, {"type": "roll_panic", "character": noor, "faces": [4]}
    yield gm, {"type": "end_panic", "character": noor}

    gun = game.named(Sheet, "Ruth Adeyemi").gear[0].id
    yield edit(imre, attributes={"strength": 5})
    shot = {"type": "attack", "character": ruth, "target": imre, "weapon": gun}
    yield gm, {**shot, "faces": [6, 6, 2, 2, 2, 2]}
    yield offer("+1 damage")
    yield gm, {"type": "edit_gear", "character": ruth, "item": gun, "changes": {"empty": True}}
    yield offer("Reload", ruth)
    yield gm, {"type": "injure", "character": imre, "injury": "d11"}
    yield offer("Remove Winded", imre)
    yield offer("Stop passing as human", imre)
    yield edit(imre, health=0)
    yield gm, {"type": "finish_off", "character": ruth, "target": imre}
    yield gm, {"type": "gather_party", "zone": game.named(Zone, "Cold store").id}
    yield offer("Attack", game.named(Sheet, "The Tallyman").id)
    yield gm, {"type": "draw_cards", "characters": [ruth, noor]}
    yield gm, {"type": "swap_cards", "character": ruth, "target": noor}
    yield gm, {"type": "remove_token", "token": Token.of(game.world, imre).id}
    yield gm, {"type": "save_creature", "name": "Mite", "attacks": [{"name": "Nip"}]}
    mite = game.world.the(CreatureTable).named("Mite").id
    yield gm, {"type": "save_creature", "species": mite, "portrait": "mite"}
    yield gm, {"type": "delete_creature", "species": mite}
    gear = game.world.the(GearTable)
    yield gm, {"type": "remove_row", "table": gear.id, "row": gear.rows[-1].id}
