from rules.stress.sheet import Sheet
from tests.contract.dossiers.zones import map_examples


def keep_secrets(cast, variant):
    gm = cast.boarded().gm
    creature = gm.id("character", "The Tallyman")
    gm.moves("The Tallyman", ("Bridge", "Cargo hold")[variant])
    gm.does("roll_skill", character=creature, skill=("mobility", "observation")[variant])
    gm.does("edit_character", character=creature, changes={"name": f"Secret {variant}"})
    gm.does("create_character", name=f"Stowaway {variant}", npc=True)
    gm.does("edit_character", character=cast.ines.character, changes={"gm_notes": f"A{variant}"})
    cast.tomas.does(
        "edit_character", character=cast.tomas.character, changes={"notes": f"B{variant}"}
    )


def discovered(entry):
    return any("Secret" in event["text"] for event in entry["events"])


def examples(game):
    ruth = game.named(Sheet, "Ruth Adeyemi").id
    yield from map_examples(game)
    yield game.gm, {"type": "set_options", "hand_dice": True}
    for _ in range(2):
        yield game.gm, {"type": "edit_character", "character": ruth, "changes": {"stress": 3}}
        yield game.gm, {"type": "roll_panic", "character": ruth, "faces": [6]}
    yield game.gm, game.gm.offers()["Dismiss"].command.as_json()
    yield game.gm, game.gm.offers()["Floodlamp"].command.as_json()
    yield game.gm, {"type": "roll_panic", "character": ruth, "faces": [4]}
    yield game.gm, {"type": "end_panic", "character": ruth}
