"""Each frozen save in tests/saves is a dump of a real database, and is never edited."""

from pathlib import Path

import pytest
from django.utils.html import escape

from tests.process import Installation

SAVES = sorted((Path(__file__).parent.parent / "saves").glob("*.sql"))


@pytest.mark.parametrize("save", SAVES, ids=lambda path: path.stem)
def test_a_save_loads_renders_and_takes_a_command(save, tmp_path):
    installation = Installation(tmp_path)
    installation.load(save)
    with installation.serving():
        gm = installation.host("Mara")
        (campaign,) = gm.get("/api/v1/campaigns/")["results"]
        gm.campaign = campaign["id"]
        (prompt,) = gm.entities("prompt")
        assert escape(prompt["question"]) in gm.page()
        answer = gm.get(f"offers/?for={prompt['id']}")["offers"][0]["command"]
        gm.ok("POST", "commands/", answer)
        assert prompt not in gm.entities("prompt")
