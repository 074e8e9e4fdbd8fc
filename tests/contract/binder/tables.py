from rules.common.binder.random_table import RandomTable


def examples(game):
    rows = [{"low": 1, "high": 6, "text": "[[1d4]] flares"}]
    yield game.gm, {"type": "create_random_table", "title": "Lockers", "dice": "d6", "rows": rows}
    table = next(each.id for each in game.world.all(RandomTable) if each.title == "Lockers")
    yield game.gm, {"type": "roll_on_table", "table": table}
    yield game.gm, {"type": "roll_on_rows", "dice": "d6", "rows": rows}


def keep_secrets(cast, variant):
    """The title, the other rows, an aside, a link and a whole secret roll all differ."""

    def table(title, *texts):
        rows = [{"low": low, "high": low, "text": text} for low, text in enumerate(texts, 1)]
        made = cast.gm.does("create_random_table", title=title, dice="d1", rows=rows)
        return made["events"][0]["about"]

    secret = ("Secret poison", "Secret spores")[variant]
    inner = table(f"{secret} inside", f"a flask %%of {secret}")
    text = f"You find [[{secret} inside]] by [[Secret eggs|a vent]]. %%[[{secret} inside]]%%"
    cast.gm.does("roll_on_table", table=table(secret, text, f"More {secret}"))
    cast.gm.does("roll_on_table", table=inner, secret=True)
