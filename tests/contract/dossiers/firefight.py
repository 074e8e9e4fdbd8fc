from rules.engine import Prompt
from rules.firefight.fighter import Fighter
from rules.firefight.ground.pieces import Barrier, Ground, Token
from rules.firefight.setup.skins import SpareSkin

from .parcels import file_examples

WOUNDED = {"skin": {"wounds": {"chest": 2}}}

KEPT_FROM_SPECTATORS = True


def keep_secrets(cast, variant):
    gm = cast.gm
    cast.ines.claims("Ada Quill")
    cast.tomas.claims("Bram Okoro")
    lurker, warden = (gm.id("character", name) for name in ("Stoker Hale", "Warden Kroll"))
    gm.does("place_token", character=lurker, at=([39, 13], [40, 15])[variant])
    changes = {"name": f"Secret {variant}", "weapon": {"card": ("flamer", "rifle")[variant]}}
    gm.does("edit_character", character=lurker, changes={**changes, "core": {"cool": 1 + variant}})
    gm.does("edit_character", character=warden, changes={"weapon": {"spent": variant}})
    gm.does("create_character", name=f"Reserve {variant}", npc=True)
    gm.does("add_skin", side="red", name=f"Spare {variant}")
    gm.does("edit_character", character=cast.ines.character, changes={"gm_notes": f"A{variant}"})
    cast.tomas.does(
        "edit_character", character=cast.tomas.character, changes={"notes": f"B{variant}"}
    )


def discovered(entry):
    """Whoever takes a side is given its characters, and the notes of those who are free."""
    return entry["type"] == "take_side" or any("Secret" in each["text"] for each in entry["events"])


def examples(game):
    yield from file_examples(game)
    ground = game.world.the(Ground).id
    yield game.gm, {"type": "place_picture", "map": ground, "file": "plan", "pixels": [4, 3]}
    gm = game.gm
    ada, kroll, bram, ilse, dorn = (
        game.named(Token, name).id
        for name in ("Ada Quill", "Warden Kroll", "Bram Okoro", "Ilse Marrow", "Picket Dorn")
    )
    sniper = game.named(Fighter, "Ilse Marrow").id
    yield gm, {"type": "aim", "token": ada, "target": kroll}
    yield gm, {"type": "cover_zone", "token": kroll, "toward": [28.5, 35]}
    yield gm, {"type": "move_token", "token": bram, "to": [28.5, 36]}
    yield gm, {"type": "take_snap", "prompt": game.world.the(Prompt).id}
    yield game.ines, {"type": "claim_character", "character": sniper}
    yield game.ines, {"type": "interact", "token": ilse, "deed": "Sets up"}
    yield gm, gm.offers()["Dismiss"].command.as_json()
    yield gm, {"type": "suppress", "token": dorn, "toward": [20, 37]}
    yield gm, {"type": "end_fight"}
    yield gm, {"type": "reload", "token": dorn}
    yield gm, {"type": "edit_character", "character": sniper, "changes": WOUNDED}
    yield gm, {"type": "mend_skin", "character": sniper}
    spare = game.world.all(SpareSkin)[0].id
    yield gm, {"type": "change_skin", "character": sniper, "skin": spare}
    yield gm, {"type": "remove_skin", "skin": spare}
    yield gm, {"type": "remove_barrier", "barrier": game.world.all(Barrier)[0].id}
    yield gm, {"type": "remove_barriers"}
    yield gm, {"type": "start_fight"}
    yield gm, {"type": "fire", "token": ada, "target": dorn, "mode": "full_auto"}
    yield gm, {"type": "set_two_sides", "on": True}
    yield gm, {"type": "take_side", "side": "red"}
    yield game.ines, {"type": "take_side", "side": "blue"}
    yield gm, {"type": "ask_consent", "right": "look"}
    yield game.ines, game.ines.offers()["Allow it"].command.as_json()
    yield game.ines, game.ines.offers()["Withdraw consent to see both sides"].command.as_json()
    yield game.ines, {"type": "concede", "side": "blue"}
    yield game.ines, {"type": "leave_side", "side": "blue"}
    yield gm, {"type": "leave_side", "side": "red"}
    yield gm, {"type": "start_fight"}
