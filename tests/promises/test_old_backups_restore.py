"""A file from the first release's `bulkhead backup`, with the tokens and cookies of its people.

Its sessions were set to end in 2100, so that this test does not age.
"""

import json
import zipfile
from pathlib import Path

import pytest

from tests.process import Installation

pytestmark = pytest.mark.slow

BACKUP = Path(__file__).parent / "backups" / "first-release.zip"
THEN = json.loads(BACKUP.with_suffix(".json").read_text())


@pytest.mark.parametrize("onto", ["nothing", "itself", "postgresql"])
def test_a_backup_from_the_first_release_restores_whole(tmp_path, request, onto):
    url = request.getfixturevalue("postgresql").url if onto == "postgresql" else ""
    server = Installation(tmp_path, DATABASE_URL=url)
    with zipfile.ZipFile(BACKUP) as backup:
        (picture,) = (name for name in backup.namelist() if name.endswith(".webp"))
        pixels = backup.read(picture)
        if onto == "itself":  # As that release left its data folder.
            backup.extractall(server.data)

    said = server.run("restore", BACKUP)

    assert (said.returncode, "Warning" in said.stdout) == (0, onto != "itself")
    with server.serving():
        gm, ines, tomas = (server.caller(token) for token in THEN["tokens"].values())
        gm.campaign = ines.campaign = tomas.campaign = THEN["campaign"]
        *heard, notice = ines.heard
        assert heard == THEN["heard by ines"]
        assert notice.startswith("The server was restored from a backup of ")
        assert "I pocket the keycard." not in tomas.heard
        assert gm.call("GET", f"/c/{gm.campaign}/pictures/{Path(picture).stem}/").content == pixels
        for name, cookie in THEN["cookies"].items():
            page = server.caller("").call(
                "GET", f"/c/{gm.campaign}/", Cookie=f"bulkhead_session={cookie}"
            )
            assert (page.status_code, "keycard" in page.text) == (200, name == "Mara")
        ines.does("say", text="Still me.")
