from rules.common.binder.page import Page
from rules.common.binder.random_table import RandomTable


def examples(game):
    rows = [{"low": 1, "high": 6, "text": "[[1d4]] flares"}]
    yield game.gm, {"type": "create_random_table", "title": "Lockers", "dice": "d6", "rows": rows}
    table = next(each.id for each in game.world.all(RandomTable) if each.title == "Lockers")
    yield game.gm, {"type": "roll_on_table", "table": table}
    yield game.gm, {"type": "roll_on_rows", "dice": "d6", "rows": rows}
    yield game.gm, {"type": "paste_random_table", "table": table, "text": "7+ A bolt gun"}
    yield game.gm, {"type": "edit_random_table", "table": table, "changes": {"dice": "d8"}}
    yield game.gm, {"type": "add_random_row", "table": table}
    row = {"table": table, "row": "r1"}
    yield game.gm, {"type": "edit_random_row", **row, "changes": {"range": "1-5", "text": "Dust"}}
    yield game.gm, {"type": "remove_random_row", **row}
    page = game.world.all(Page)[0].id
    yield game.gm, {"type": "move_random_table", "table": table, "page": page}
    yield game.gm, {"type": "copy_random_table", "table": table}
    yield game.gm, {"type": "delete_random_table", "table": table}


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
