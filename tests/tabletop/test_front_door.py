"""One real server, as a stranger and a proxy meet it: bodies, logs, weight and the schema."""

import json
import re
import socket
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from websockets.exceptions import ConnectionClosed

from campaigns.core.games import systems
from tests.campaigns.pictures.test_maps import encoded
from tests.cast import Cast
from tests.process import ROOT

MEGABYTE = b"x" * 1_000_000


@pytest.fixture(scope="module")
def server(tmp_path_factory, started_once):
    installation = started_once.copy_to(tmp_path_factory.mktemp("server"), BULKHEAD_LOG="debug")
    installation.log = installation.folder / "log"
    with installation.log.open("w") as installation.errors, installation.serving():
        yield installation


@pytest.fixture
def cast(server):
    return Cast("stress", server.caller(server.token)).with_characters()


def answer_to_headers(server, path, length, token="none"):
    """The whole answer to a request of which no byte of body is ever sent."""
    head = f"POST {path} HTTP/1.1\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(f"{head}\r\n".encode())
        status, _, body = connection.recv(4096).decode().partition("\r\n\r\n")
    return int(status.split()[1]), json.loads(body)["detail"]


def test_a_body_over_its_limit_is_refused_before_it_is_sent(server, cast):
    commands, upload = f"/api/v1/campaigns/{cast.id}/commands/", "/api/v1/campaigns/import/"

    assert answer_to_headers(server, commands, 1_000_001, cast.gm.token) == (
        413,
        "A request or message can be at most 1 MB.",
    )
    anything = f"/api/v1/campaigns/{cast.id}/import/"
    assert answer_to_headers(server, anything, 200_000_001, cast.gm.token) == (
        413,
        "An upload can be at most 200 MB.",
    )
    assert "free disk space" in answer_to_headers(server, upload, 10**15, cast.gm.token)[1]
    assert answer_to_headers(server, upload, 2_000_000, cast.ines.token)[0] == 403
    assert answer_to_headers(server, "/api/nowhere/", 2_000_000)[0] == 413
    assert answer_to_headers(server, upload, 2_000_000)[0] == 401


def test_large_bodies_cost_no_memory_whether_refused_or_taken(server, cast):
    client, upload = cast.gm.client, "/api/v1/campaigns/import/"
    cast.gm.uploads(upload, b"To load what an import needs")
    before = server.megabytes()

    undeclared = [client.post(path, content=iter([MEGABYTE] * 80)) for path in ("/", upload)]
    taken = cast.gm.uploads(upload, MEGABYTE * 80)

    assert [each.status_code for each in undeclared] == [413, 401]
    assert "Go to your campaigns" in undeclared[0].text
    assert "not a zip" in taken.json()["detail"]
    assert server.megabytes() - before < 30


def test_a_large_picture_and_a_chunked_command_arrive_whole(cast):
    picture = encoded(Image.effect_noise((1500, 1500), 90))
    route = f"maps/{cast.gm.id('map', 'Main deck')}/picture/"
    assert (len(picture) > 2_000_000, cast.gm.uploads(route, picture).status_code) == (True, 201)

    pieces = iter([b'{"type": "say", ', b'"text": "In pieces"}'])
    headers = {"Authorization": f"Bearer {cast.gm.token}"}
    cast.gm.send("POST", f"/api/v1/campaigns/{cast.id}/commands/", pieces, headers)
    assert cast.gm.heard[-1] == "In pieces"


def test_a_socket_refuses_a_large_message_and_reads_a_flood_only_as_fast_as_it_can(server, cast):
    before = server.megabytes()
    with cast.ines.socket(compression=None, max_queue=None) as live:
        live.recv(30)
        live.send(MEGABYTE + b"x")
        assert "at most 1 MB" in json.loads(live.recv(30))["detail"]
        for _ in range(80):
            live.send(json.dumps({"command": {"type": "say", "text": "x" * 990_000}}))
        answers = (each for each in iter(lambda: live.recv(30), None) if "heartbeat" not in each)
        assert all("20,000 characters" in next(answers) for _ in range(80))
        with pytest.raises(ConnectionClosed):
            live.recv(live.send(MEGABYTE * 3) or 30)
    assert server.megabytes() - before < 30


def test_the_log_says_what_happened_and_holds_no_secret(server, cast):
    link = cast.gm.ok("POST", f"seats/{cast.ines.seat}/link/")["url"]
    for address in (link, cast.invites["player"]["url"], f"/c/{cast.id}/search/?q=private"):
        cast.gm.call("GET", address)
    cast.gm.call("GET", "/nowhere%0AERROR forged")

    logged = server.log.read_text()

    assert f"INFO Mara makes campaign {cast.id}" in logged
    assert "127.0.0.1 GET /return/[secret]/ 200" in logged
    assert "GET /nowhere ERROR forged 404" in logged
    secrets = (link.split("/")[-2], cast.invites["player"]["invite"], cast.gm.token, "private")
    assert [secret for secret in secrets if secret in logged] == []


@pytest.mark.parametrize("system", [slug for slug in systems() if slug != "toy"])
def test_a_tables_first_load_is_light(server, system):
    gm = Cast(system, server.caller(server.token)).gm
    page = gm.call("GET", f"/c/{gm.campaign}/")
    tags = BeautifulSoup(page.text, "html.parser").select("script, [rel=stylesheet]")
    files = [gm.call("GET", tag.get("src") or tag["href"]) for tag in tags]

    assert not any(re.search(r"^import |@import", each.text, re.MULTILINE) for each in files)
    assert 1 + len(files) <= 15
    assert sum(each.num_bytes_downloaded for each in (page, *files)) <= 120_000


def test_django_finds_nothing_to_warn_a_deployment_of(server):
    environment = {**server.environment, "BULKHEAD_URL": "https://play.example.org"}
    environment["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy"]
    checked = subprocess.run(check, env=environment, capture_output=True, text=True)

    assert checked.stdout + checked.stderr == "System check identified no issues (0 silenced).\n"
