"""Schemathesis against a real server and its own schema. Nothing it sends may end in a 5xx."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cast import Cast

LAST = "delete_campaign|change_campaign|delete_character|remove_seat|delete_account"
"""These would leave nothing for the other routes to work on."""


def fuzz(server, cast, examples, *choice):
    ids = {
        "campaign": cast.id,
        "seat": cast.tomas.seat,
        "map": cast.gm.get("maps/")["results"][0]["id"],
        "character": cast.ines.character,
    }
    lines = (f'"path.{name}" = "{id}"' for name, id in ids.items())
    (server.folder / "schemathesis.toml").write_text("\n".join(("[parameters]", *lines)))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/schema/"]
    command += ["--header", f"Authorization: Bearer {cast.gm.token}", "--no-color"]
    command += ["--checks", "not_a_server_error", "--suppress-health-check", "all"]
    command += ["--max-examples", str(examples), "--generation-database", "none"]
    command += ["--request-timeout", "120", *choice]
    return subprocess.run(command, cwd=server.folder, capture_output=True, text=True, timeout=3_000)


@pytest.fixture
def server(started_once, tmp_path):
    # Whatever address it makes up for a webhook, no nudge falls due while it runs.
    installation = started_once.copy_to(tmp_path, BULKHEAD_NUDGE_SECONDS="86400")
    with installation.serving():
        yield installation


def test_nothing_that_the_schema_suggests_is_a_server_error(server, soak):
    cast = Cast("stress", server.caller(server.token)).with_characters()
    if soak:
        runs = [(100, f"--{each}-operation-id-regex", LAST) for each in ("exclude", "include")]
    else:
        runs = [(2, "--exclude-operation-id-regex", f"{LAST}|_command", "--seed", "1")]

    for examples, *choice in runs:
        phases = "coverage,fuzzing" if soak else "fuzzing"
        run = fuzz(server, cast, examples, "--phases", phases, *choice)
        print(run.stdout[-3_000:])
        assert run.returncode == 0
        assert int(re.search(r"Tested: (\d+)", run.stdout)[1]) >= 5
