"""Games that are installed as packages, and campaigns whose game is broken or gone."""

import sys

import pytest

from campaigns.core import games
from campaigns.core.models import Campaign
from campaigns.play import cache
from rules.engine import System
from tests.cast import Cast, host
from tests.sockets import Closed

GAME = """
from collections.abc import Callable
from typing import Literal

from rules.engine import Command, Part, System

class Wave(Command):
    type: Literal["wave"] = "wave"
    {field}

SYSTEM = System({slug!r}, "Waving", (Part(commands=(Wave,)),), None, None, "")
"""


def game(slug="waving", field=""):
    return GAME.format(slug=slug, field=field)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip would, and looks for games again."""
    monkeypatch.syspath_prepend(tmp_path)
    packages = []

    def install(package, slug, source, script=b""):
        packages.append(package)
        (tmp_path / package / "static").mkdir(parents=True)
        (tmp_path / package / "__init__.py").write_text(source)
        (tmp_path / package / "static" / "game.js").write_bytes(script)
        info = tmp_path / f"{package}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[bulkhead.games]\n{slug} = {package}\n")

    yield install
    for package in packages:
        sys.modules.pop(package, None)


@pytest.fixture
def search(monkeypatch):
    """Look for games as a new process would. Returns the slugs found, and the errors."""

    def search():
        found = games.installed.__wrapped__()
        monkeypatch.setattr(games, "installed", lambda: found)
        return set(games.systems.__wrapped__()), found.errors

    return search


def test_an_installed_game_is_found_with_its_folder(install, search, tmp_path):
    install("a_game", "waving", game())

    assert search() == ({*games.systems(), "waving"}, {})
    assert games.installed().folders() == [tmp_path / "a_game"]


@pytest.mark.parametrize(
    ("slug", "source", "script", "cause"),
    [
        ("bad", "import no_such_library", b"", "No module named 'no_such_library'"),
        ("bad", "def (", b"", "invalid syntax"),
        ("bad", "", b"", "bad_game must be a package that exports a SYSTEM"),
        ("bad", game("other"), b"", "named after its slug, “other”"),
        ("a.b", game("a.b"), b"", "A slug is at most 32 letters"),
        ("b" * 33, game("b" * 33), b"", "A slug is at most 32 letters"),
        ("bad", game("bad", "at: Callable"), b"", "Cannot generate a JsonSchema"),
        ("bad", game("bad"), "// é".encode("latin-1"), "game.js must be saved as UTF-8"),
        ("stress", game("stress"), b"", "bad_game has a slug that Bulkhead itself uses"),
    ],
    ids=lambda value: str(value).strip()[:20],
)
def test_a_bad_game_is_left_out_with_its_cause(install, search, slug, source, script, cause):
    install("a_game", "waving", game())
    install("bad_game", slug, source, script)

    slugs, errors = search()

    assert slugs == {*games.systems(), "waving"}
    assert cause in str(errors[slug])
    assert list(games.installed().packages) == ["waving"]
    assert "is installed but cannot be loaded" in games.why_missing(slug)


def test_of_two_games_with_one_slug_neither_is_chosen(install, search):
    install("a_game", "waving", game())
    install("b_game", "waving", game())

    slugs, errors = search()

    assert slugs == set(games.systems())
    assert "a_game and b_game have the same slug" in str(errors["waving"])


def set_game(cast, slug):
    Campaign.objects.filter(id=cast.id).update(system=slug)
    cache.forget(cast.id)


def test_a_campaign_whose_game_is_gone_says_so_and_waits_for_it(cast, socket_client):
    state, message = cast.gm.get("state/"), "The game “gone” is not installed on this server."
    set_game(cast, "gone")

    assert message in cast.gm.call("GET", "/").text
    assert [each["id"] for each in cast.gm.get("/api/v1/campaigns/")["results"]] == [cast.id]
    for method, path, body in (
        ("GET", f"/c/{cast.id}/", None),
        ("GET", "state/", None),
        ("GET", "export/", None),
        ("POST", "commands/", {"type": "say", "text": "Anyone?"}),
        ("DELETE", "", None),
    ):
        answer = cast.gm.call(method, path, body)
        text = answer.text if path.startswith("/") else str(answer.json())
        assert (answer.status_code, message in text) == (500, True), path
    with pytest.raises(Closed):
        socket_client.open(cast.ines)

    set_game(cast, "stress")
    assert cast.gm.get("state/") == state


def test_an_export_of_a_game_that_is_not_installed_is_refused_by_name(db, monkeypatch):
    exported = Cast("toy").gm.call("GET", "export/").content
    monkeypatch.delitem(games.systems(), "toy")

    answer = host("Another host").uploads("/api/v1/campaigns/import/", exported)

    assert answer.status_code == 400
    assert "The game “toy” is not installed" in str(answer.json())


def test_a_game_that_fails_in_play_does_not_take_the_lobby_with_it(cast, monkeypatch, caplog):
    monkeypatch.setattr(System, "waits", property(lambda system: 1 / 0), raising=False)
    cache.forget(cast.id)

    assert "Night shift" in cast.gm.call("GET", "/").text
    assert "ZeroDivisionError" in caplog.text
