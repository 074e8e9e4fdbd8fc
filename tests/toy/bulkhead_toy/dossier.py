"""What the contract tests cannot work out for themselves about this game."""


def keep_secrets(cast, variant):
    (scout,) = cast.gm.entities("scout")
    cast.gm.does("hide", scout=scout["id"], locker=(5, 6)[variant])


def discovered(entry):
    return any("found" in event["text"] for event in entry["events"])


def examples(game):
    yield game.ines, {"type": "seek", "locker": 1}
    yield game.gm, game.gm.offers()["Dismiss"].command.as_json()
    yield game.gm, {"type": "seek", "locker": 1}
    yield game.ines, game.ines.offers()["Run"].command.as_json()
