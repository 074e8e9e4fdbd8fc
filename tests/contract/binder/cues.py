from campaigns.play import store
from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.game import occasions_of
from rules.common.zones.entering import PARTY_ENTERS

SAY = {"type": "say", "text": "The fans wind down."}


def examples(game):
    yield game.gm, {"type": "create_cue", "title": "Hush", "steps": [SAY]}
    cue = {"cue": game.world.the(Cue).id}
    handout = {"type": "create_handout", "title": "Log"}
    yield game.gm, {"type": "add_cue_step", **cue, "step": handout}
    yield game.gm, {"type": "edit_cue_step", **cue, "number": 1, "changes": {"text": "Quiet."}}
    yield game.gm, {"type": "move_cue_step", **cue, "number": 2, "to": 1}
    yield game.gm, {"type": "run_cue", **cue}
    yield game.gm, {"type": "rearm_cue", **cue}
    yield game.gm, {"type": "remove_cue_step", **cue, "number": 1}
    yield game.gm, {"type": "edit_cue", **cue, "changes": {"title": "Silence"}}
    for type in ("skip_cue", "copy_cue", "move_cue", "set_cue_trigger", "delete_cue"):
        yield game.gm, {"type": type, **cue}


def keep_secrets(cast, variant):
    """In one world, whatever Ines does makes cues due, and runs some that only the GM hears.

    In both, she hears one line of a cue whose title, other step, link and aside differ.
    """
    secret = ("Secret mutiny", "Secret eggs")[variant]
    steps = [{"type": "say", "text": f"{secret} stirs.", "to": [cast.gm.seat]}]
    for number, (on, which) in enumerate(_triggers(cast)):
        trigger = {"on": on, "which": which, "automatic": number % 2 == 0} if variant else None
        cast.gm.does("create_cue", title=secret, steps=steps, trigger=trigger)
    reading = {"type": "say", "text": f"All is [quiet]({secret}.md). %%{secret}%%"}
    made = cast.gm.does("create_cue", title=secret, steps=[*steps, reading])
    cast.gm.does("run_cue", cue=made["events"][0]["about"])


def _triggers(cast):
    """Each occasion that needs no choice, and entering each of the first zones that she knows."""
    view = store.current(cast.id).view(cast.gm.seat)
    for on, occasion in occasions_of(view.system).items():
        need = occasion.which and occasion.which(view)
        if not need or need.optional:
            yield on, ""
        elif on == PARTY_ENTERS:
            yield from ((on, zone["id"]) for zone in cast.ines.entities("zone")[:6])
