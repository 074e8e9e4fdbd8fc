"""import-linter keeps rules from importing a screen. This keeps them from being one."""

import ast
import re

import pytest

from tests.process import ROOT

TEMPLATE = re.compile(r"\S+\.(html|svg|css)")
SCREEN_WORD = re.compile(r"Panel|Drawing|(\w+_)?(icon|css)(_\w+)?")
"""A CSS class reaches a page only through a panel, so a module that makes none can name none."""


def screen_names_in(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(value=str(text)) if TEMPLATE.fullmatch(text):
                yield text
            case ast.alias(name=name) | ast.Name(id=name) | ast.keyword(arg=str(name)):
                if SCREEN_WORD.fullmatch(name):
                    yield name


def test_only_a_screen_names_a_template_an_icon_or_a_panel():
    rules = ROOT / "rules"
    found = {
        str(path): names
        for path in rules.rglob("*.py")
        if not {"screen", "engine"} & set(path.relative_to(rules).parts)
        if (names := list(screen_names_in(path.read_text())))
    }

    assert found == {}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ('CARD = "toy/card.html"', "toy/card.html"),
        ("from rules.engine import Panel", "Panel"),
        ('Badge(label="Dead", icon="skull")', "icon"),
        ("class Status:\n    css_class: str", "css_class"),
    ],
)
def test_each_sort_of_name_is_found(source, name):
    assert list(screen_names_in(source)) == [name]
