"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import subprocess

from django.utils.text import slugify

from tests.process import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)
    assert found
    return found


def test_the_examples_of_the_api_run(started_once, tmp_path, monkeypatch):
    server = started_once.copy_to(tmp_path)
    with server.serving():
        for name, value in {"URL": server.url, "TOKEN": server.token, "no_proxy": "*"}.items():
            monkeypatch.setenv(name, value)
        (curl,) = blocks("docs/api.md", "sh")
        assert '"invite"' in subprocess.check_output(["sh", "-c", curl], text=True)
        failed, tried = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False)

    assert (failed, tried > 15) == (0, True)


def test_each_excerpt_of_the_toy_game_is_still_in_it():
    source = (ROOT / "tests/toy/bulkhead_toy/__init__.py").read_text()

    assert [each for each in blocks("docs/adding-a-game.md", "python") if each not in source] == []
    (entry_point,) = blocks("docs/adding-a-game.md", "toml")
    assert entry_point in (ROOT / "tests/toy/pyproject.toml").read_text()


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        outside_code = re.sub(r"(`+).+?\1", "", page.read_text())
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", outside_code):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                assert anchor in map(slugify, headings), (page.name, anchor)


def test_every_file_that_the_architecture_names_exists():
    page = (ROOT / "docs/architecture.md").read_text()
    paths = re.findall(r"`((?:rules|campaigns|tabletop|static|tests)/[\w/.]*)`", page)

    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / path).exists()] == []
