from rules.boards.zones.plan import Zone
from rules.common.zones.token import Token
from rules.engine import Prompt
from rules.squad.missions.mission import Mission
from rules.squad.sheet import Sheet

from .parcels import file_examples
from .zones import keep_map_secrets, map_examples


def keep_secrets(cast, variant):
    gm, ines, tomas = cast.gm, cast.ines, cast.tomas
    ines.claims("Marta Reyes")
    tomas.claims("Bo Lindqvist")
    keep_map_secrets(cast, variant)
    alien = gm.id("character", "Dredger")
    gm.moves("Bo Lindqvist", "Control room")
    gm.moves("Dredger", "Control room")
    hidden = {"name": f"Secret {variant}", "max_threshold": 50 + variant}
    gm.does("edit_character", character=alien, changes=hidden)

    # Tomas's soldier fights what only he can see, and Ines's is given an edge against it.
    contact = tomas.id("contact", hidden["name"])
    tomas.does("shoot_to_kill", character=tomas.character, target=contact, faces=[6, 6])
    gm.does("alien_acts", alien=alien, target=tomas.character, faces=[1])
    gm.does("grant_forward", character=ines.character, against=contact)
    keep_secrets_from_everyone(cast, variant)


def keep_secrets_from_everyone(cast, variant):
    gm, ines, tomas = cast.gm, cast.ines, cast.tomas
    crawler = gm.id("character", "Crawler")
    gm.does("edit_character", character=crawler, changes={"gm_notes": f"A{variant}"})
    gm.does("add_alien", species=("stalker", "crawler")[variant])
    gm.does("add_civilian", name=f"Stowaway {variant}")
    gm.does("plan_mission", title=f"Operation {variant}")
    (mission,) = ines.entities("mission")
    gm.does("edit_mission", mission=mission["id"], changes={"notes": f"B{variant}"})
    tomas.does("edit_character", character=tomas.character, changes={"notes": f"C{variant}"})


def discovered(entry):
    return any("Secret" in event["text"] for event in entry["events"])


def examples(game):
    gm = game.gm
    reyes, park, bo, crawler = (
        game.named(Sheet, name).id
        for name in ("Marta Reyes", "Suyin Park", "Bo Lindqvist", "Crawler")
    )

    def offered(label, subject=None):
        return gm, gm.offers(subject)[label].command.as_json()

    def rolled(type, character, *faces, **fields):
        return gm, {"type": type, "character": character, "faces": faces, **fields}

    def the(kind):
        (entity,) = (each for each in gm.view if each.kind == kind)
        return entity.id

    yield from file_examples(game)
    yield from map_examples(game)
    yield gm, {"type": "set_options", "hand_dice": True}
    yield rolled("entrench", bo, 6, 6)
    yield offered("Marta Reyes")
    yield gm, {"type": "alien_acts", "alien": crawler, "target": reyes}
    yield offered("Open it up to a squadmate…")
    yield offered("Take away", the("forward"))
    yield offered("Dismiss")
    yield offered("Leave cover", the("hold"))
    yield offered("Go into Overwatch", park)
    yield offered("Stand down", the("watch"))

    yield rolled("shoot_to_kill", reyes, 3, 3)
    yield offered("Spend 1 ammo: d8 damage")
    yield offered("Refill Rifle", reyes)
    yield rolled("recon", reyes, 3, 3)
    yield offered("Dismiss")
    yield offered("Use on the next roll", the("forward"))
    yield rolled("persuade_civilians", park, 6, 6, leverage="A way out")
    yield offered("Send")
    yield offered("Promise it")
    yield offered("Kept", the("promise"))

    yield rolled("cheat_death", reyes, 4, 4)
    yield gm, {"type": "answer_prompt", "prompt": game.world.the(Prompt).id, "answer": ["injury"]}
    yield offered("Describe injury 1", reyes)
    yield offered("Remove injury 1", reyes)
    yield rolled("cheat_death", bo, 1, 1)
    yield offered("Declare dead", bo)
    yield offered("Write an epitaph", the("fallen"))
    yield offered("End the mission…", the("mission"))
    yield offered("Plan the next mission…")
    planned = next(each for each in game.world.all(Mission) if each.state == "planned")
    yield offered("Brief the squad and begin", planned.id)
    token = game.world.all(Token)[0]
    elsewhere = next(zone for zone in game.world.all(Zone) if zone.id != token.zone)
    yield gm, {"type": "move_tokens", "tokens": [token.id], "to": elsewhere.id}

    # Random play is slow to pick what destroys things, and these are the only such commands left.
    yield offered("Remove Knife", reyes)
    yield offered("Remove the row", the("damage_ladder"))
    yield offered("Take off the map", game.named(Token, "Crawler").id)
    yield offered("Show to the squad", crawler)
    yield offered("Put on the map…", crawler)
    yield offered("Delete", bo)
