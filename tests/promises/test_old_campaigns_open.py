"""Each save in tests/saves is a real database or export, taken in mid-play. None is ever edited."""

import pytest
from django.utils.html import escape

from campaigns.core.games import systems
from campaigns.play import store
from tests.cast import host
from tests.contract.random_play import RandomPlay
from tests.promises.schemas import SAVES


def saves(ending):
    return pytest.mark.parametrize("save", sorted(SAVES.glob(ending)), ids=lambda path: path.name)


def answers_the_open_prompt(gm):
    (prompt,) = gm.entities("prompt")
    assert escape(prompt["question"]) in gm.page()
    gm.ok("POST", "commands/", gm.get(f"offers/?for={prompt['id']}")["offers"][0]["command"])
    assert prompt not in gm.entities("prompt")


def test_every_game_has_both():
    wanted = {f"{slug}.{end}" for slug in systems() if slug != "toy" for end in ("sql", "zip")}
    assert wanted <= {path.name for path in SAVES.iterdir()}


@saves("*.sql")
def test_a_database_migrates_and_plays_on(save, tmp_path, started_once):
    installation = started_once.copy_to(tmp_path)
    installation.load(save)
    with installation.serving():
        gm = installation.host("Mara")
        (campaign,) = gm.get("/api/v1/campaigns/")["results"]
        gm.campaign = campaign["id"]
        answers_the_open_prompt(gm)
        assert gm.call("GET", "transcript.md").status_code == 200  # Which reads the whole log.


@saves("*.zip")
def test_an_export_imports_and_plays_on(save, transactional_db):
    gm, player = host("Mara"), RandomPlay(0)
    made = gm.uploads("/api/v1/campaigns/import/", save.read_bytes()).json()
    gm.campaign, gm.seat = made["id"], made["seat"]
    (handout,), (desk,) = gm.entities("handout"), gm.entities("desk")

    assert (desk["notes"], "Edited since." in gm.heard) == ("Ask about the 田中 account.", True)
    assert gm.call("GET", f"/c/{gm.campaign}/pictures/{handout['picture']}/").status_code == 200
    answers_the_open_prompt(gm)
    for _ in range(10):
        gm.ok("POST", "commands/", player.choose([store.current(gm.campaign).view(gm.seat)])[1])
