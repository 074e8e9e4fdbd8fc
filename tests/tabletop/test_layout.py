import ast

from django.core.management import call_command

from campaigns.core.games import systems
from tests.process import ROOT


def test_code_outside_a_games_folder_never_names_a_game():
    sources = [
        path for top in ("tabletop", "campaigns", "rules") for path in (ROOT / top).rglob("*.py")
    ]
    for path in sources:
        text = path.read_text()
        strings = strings_outside_types(text)
        for slug, game in systems().items():
            if ROOT / "rules" / slug not in path.parents:
                assert f"rules.{slug}" not in text, path
                assert game.title not in text, path
                assert slug not in strings, path


def strings_outside_types(source):
    """A `Literal` or a `tone=` may use the same word for something else, as "stress" does."""
    tree = ast.parse(source)
    in_types = {
        id(inner)
        for node in ast.walk(tree)
        if (isinstance(node, ast.Subscript) and getattr(node.value, "id", "") == "Literal")
        or (isinstance(node, ast.keyword) and node.arg == "tone")
        for inner in ast.walk(node)
    }
    return {
        node.value.split("/")[0]
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and id(node) not in in_types
    }


def test_every_change_to_a_model_has_its_migration(db, capsys):
    call_command("makemigrations", "--dry-run")

    assert capsys.readouterr().out == "No changes detected\n"
