"""The check of styles and scripts against the oldest supported browsers catches what they lack."""

import subprocess
from importlib.resources import files

import pytest

from tests.process import ROOT
from tests.services import program

pytestmark = pytest.mark.slow

TOO_NEW = {
    "light-dark.css": ("a { color: light-dark(#000, #fff); }", "color.light-dark"),
    "variable.css": (":root { --ink: light-dark(#000, #fff); }", "color.light-dark"),
    "mix.css": ("a { color: color-mix(in srgb, red, blue); }", "color.color-mix"),
    "relative.css": ("a { color: rgb(from red r g b / 50%); }", "relative_syntax"),
    "nested.css": ("a { & b { color: red; } }", "selectors.nesting"),
    "bare-nested.css": ("a { .b { color: red; } }", "nested"),
    "property.css": ("textarea { field-sizing: content; }", "properties.field-sizing"),
    "unprefixed.css": ("a { user-select: none; }", "properties.user-select"),
    "keyword.css": ("a { white-space: pre; display: math; }", "display.math"),
    "unit.css": ("a { height: 2lh; }", "length.lh"),
    "selector.css": ("a:user-invalid { color: red; }", "selectors.user-invalid"),
    "range.css": ("@media (width < 900px) { a { color: red; } }", "range_syntax"),
    "at-rule.css": ("@starting-style { a { opacity: 0; } }", "at-rules.starting-style"),
    "method.js": ("export const shows = (each) => each.checkVisibility();", "checkVisibility"),
    "static.js": ("Object.groupBy([], String);", "Object.groupBy"),
    "global.js": ("requestIdleCallback(print);", "requestIdleCallback"),
    "constructor.js": ("new CSSStyleSheet();", "CSSStyleSheet.CSSStyleSheet"),
    "iterator.js": ("new Map().values().map(String);", "Iterator.map"),
    "lookbehind.js": ("/(?<!a)b/.test('b');", "lookbehind"),
    "syntax.js": ("/[a--b]/v.test('a');", "ES2022"),
    "attribute.html": ("<p {% if menu %}popover{% endif %}></p>", "global_attributes.popover"),
    "element.html": ("<search></search>", "elements.search"),
    "style.html": ("<style>a { color: light-dark(#000, #fff); }</style>", "color.light-dark"),
}
WITH_A_FALLBACK = {
    "supports.css": "@supports (field-sizing: content) { textarea { field-sizing: content; } }",
    "prefixed.css": "a { -webkit-user-select: none; user-select: none; }",
    "optional.js": "navigator.vibrate?.(100);",
}


def node(*arguments, **options):
    if not (ROOT / "node_modules").exists():
        pytest.skip("This test needs the packages that `make lint-web` installs.")
    command = [program("node"), *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, **options)


def check(path):
    return node("tests/baseline/check.js", path)


def test_each_kind_of_feature_that_is_too_new_fails_the_check(tmp_path):
    for name, (source, _) in TOO_NEW.items():
        (tmp_path / name).write_text(f"\n{source}")

    result = check(tmp_path)

    assert result.returncode == 1
    for name, (_, feature) in TOO_NEW.items():
        place = f"{tmp_path / name}:2: "
        lines = [line for line in result.stdout.splitlines() if line.startswith(place)]
        assert any(feature in line.removeprefix(place) for line in lines), name


def test_a_new_feature_with_a_fallback_passes(tmp_path):
    for name, source in WITH_A_FALLBACK.items():
        (tmp_path / name).write_text(source)

    result = check(tmp_path)

    assert (result.returncode, result.stdout) == (0, "")


def test_htmx_uses_nothing_new_but_what_it_tests_for_or_the_table_turns_off():
    found = check(files("django_htmx") / "static/django_htmx/htmx-4.min.js").stdout

    assert {line.split()[1].rpartition(".")[2] for line in found.splitlines()} == {
        *("moveBefore", "navigation", "startViewTransition"),  # It tests for these,
        *("CSSStyleSheet", "adoptedStyleSheets", "replaceSync"),  # and these are for indicators.
    }
    assert '"includeIndicatorCSS": false' in (ROOT / "templates/play/htmx.html").read_text()


def test_eslint_checks_a_script_that_is_added_later():
    eslint = ("node_modules/eslint/bin/eslint.js", "--stdin", "--stdin-filename")

    result = node(*eslint, "static/js/added.js", input="missing();")

    assert (result.returncode, "no-undef" in result.stdout) == (1, True)
