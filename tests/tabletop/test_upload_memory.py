"""No upload adds more than 300 MB to a real server. With -s, each prints what it did add."""

import io
import json
import random
import struct
import sys
import threading
import time
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from PIL import Image

from tests.campaigns.import_export.importers.map_files import cabin
from tests.campaigns.import_export.test_exports import zipped
from tests.campaigns.pictures.test_maps import encoded
from tests.cast import Cast
from tests.contract.test_exports_round_trip import files_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Memory is read from /proc")

MOST_ADDED = 300
CAP = 1_000_000_000
CAMPAIGNS = "/api/v1/campaigns/import/"


@pytest.fixture
def server(started_once, tmp_path):
    import resource

    installation = started_once.copy_to(tmp_path)
    with installation.serving():
        resource.prlimit(installation.process.pid, resource.RLIMIT_DATA, (CAP, CAP))
        yield installation


@pytest.fixture
def cast(server):
    gm = server.caller(server.token)
    gm.client.timeout = None
    return Cast("stress", gm).with_characters()


def megabytes_with_children(pid):
    total = 0
    with suppress(OSError):
        process = Path(f"/proc/{pid}")
        total += int((process / "statm").read_text().split()[1]) * 4096 / 1e6
        for child in " ".join(each.read_text() for each in process.glob("task/*/children")).split():
            # Until it has started its own program, a child only shares its parent's memory.
            if b"converting" in Path(f"/proc/{child}/cmdline").read_bytes():
                total += megabytes_with_children(child)
    return total


@contextmanager
def adding_at_most(server, megabytes):
    before, done = server.megabytes("VmRSS"), threading.Event()

    def watch():
        peak = 0
        while not done.wait(0.005):
            peak = max(peak, megabytes_with_children(server.process.pid))
        return peak

    with ThreadPoolExecutor(1) as watcher:
        peak = watcher.submit(watch)
        try:
            yield
        finally:
            done.set()
    added = max(peak.result(), server.megabytes()) - before
    print(f"added {added:.0f} MB")
    assert added < megabytes


def png(width, height, *chunks):
    """A black RGB one, made without holding its pixels."""
    packer, row = zlib.compressobj(1), bytes(1 + 3 * width)
    pixels = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in (head, *chunks, b"IDAT" + pixels, b"IEND")
    )


def blank_webp(side):
    """A lossless one of one colour, which takes no bits for its pixels."""
    header = (side - 1) | (side - 1) << 14
    body = b"\x2f" + struct.pack("<I", header) + b"\x88\x88\x08"
    chunk = b"VP8L" + struct.pack("<I", len(body)) + body
    return b"RIFF" + struct.pack("<I", 4 + len(chunk)) + b"WEBP" + chunk


def padded_webp(length):
    """As large as a detailed map, and far quicker to decode."""
    chunks = flat((40, 30), "WEBP")[8:] + b"JUNK" + struct.pack("<I", length) + bytes(length)
    return b"RIFF" + struct.pack("<I", len(chunks)) + chunks


def noise(mode, side):
    return Image.frombytes(mode, (side, side), random.Random(0).randbytes(len(mode) * side**2))


def flat(size, format, **options):
    return encoded(Image.new("RGB", size, "teal"), format, **options)


def picture_route(cast):
    return f"maps/{cast.gm.id('map', 'Main deck')}/picture/"


PICTURES = {
    "battle map as PNG": (201, lambda: png(9_000, 12_000)),
    "battle map as JPEG": (201, lambda: flat((9_000, 12_000), "JPEG")),
    "battle map as WebP": (201, lambda: flat((9_000, 12_000), "WEBP", method=0)),
    "largest progressive JPEG": (201, lambda: flat((7_200, 7_300), "JPEG", progressive=True)),
    "largest lossless WebP": (201, lambda: blank_webp(5_650)),
    "noise": (201, lambda: encoded(noise("RGB", 4_096), compress_level=0)),
    "transparent noise": (201, lambda: encoded(noise("RGBA", 4_096), compress_level=0)),
    "nothing but metadata": (413, lambda: png(8, 8, b"prVt" + bytes(190_000_000))),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture(server, cast, name):
    status, make = PICTURES[name]
    contents, route = make(), picture_route(cast)

    with adding_at_most(server, MOST_ADDED):
        answer = cast.gm.uploads(route, contents)

    assert answer.status_code == status, answer.text


def test_a_tiny_portrait_of_a_huge_size(server, cast):
    with adding_at_most(server, 60):
        answer = cast.ines.uploads(
            f"characters/{cast.ines.character}/portrait/", blank_webp(12_200)
        )

    assert "12,200 × 12,200" in answer.json()["detail"]


def test_several_at_once_and_their_tiles(server, cast):
    contents, route = blank_webp(5_650), picture_route(cast)
    cast.gm.uploads(route, contents)
    (picture,) = cast.gm.entities("picture")
    cast.gm.does("edit_picture", picture=picture["id"], changes={"width": 20})
    tiles = [f"/c/{cast.id}/tiles/{zone['id']}/" for zone in cast.gm.entities("zone")[:6]]

    with adding_at_most(server, MOST_ADDED), ThreadPoolExecutor(10) as pool:
        cut = [pool.submit(cast.gm.call, "GET", tile) for tile in tiles]
        sent = [pool.submit(cast.gm.uploads, route, contents) for _ in range(4)]
        statuses = [[each.result().status_code for each in asked] for asked in (sent, cut)]

    assert (statuses[0], 200 in statuses[1]) == ([201] * 4, True)


def test_a_map_file_of_180_megabytes(server, cast):
    picture = encoded(noise("RGB", 6_700), compress_level=0)
    contents = json.dumps(cabin(image=picture)).encode()

    with adding_at_most(server, MOST_ADDED):
        answer = cast.gm.uploads("import/", contents)

    assert (answer.status_code, len(cast.gm.entities("picture"))) == (201, 1)


def test_json_that_is_all_values_or_all_faults(server, cast):
    spots = cabin(line_of_sight=[[{"x": 1.5, "y": 2.5}] * 199_000])
    faults = cabin(line_of_sight=[[{}] * 299_000])
    parcel = cast.gm.get(f"characters/{cast.ines.character}/export/")
    files = [spots, faults, {**parcel, "entities": [{}] * 200_000}, ["x" * 15_000_000 + "🙂"]]

    with adding_at_most(server, MOST_ADDED):
        answers = [cast.gm.uploads("import/", json.dumps(file).encode()) for file in files]

    assert [each.status_code for each in answers] == [201, 400, 400, 400]


def test_a_heavy_picture_inside_heavy_json(server, cast):
    file = cabin(line_of_sight=[[{"x": 1.5, "y": 2.5}] * 190_000], image=blank_webp(5_650))

    with adding_at_most(server, MOST_ADDED):
        made = cast.gm.uploads("import/", json.dumps(file).encode()).json()

    assert "too much memory" in made["warnings"][0]


def test_a_zip_of_endless_files_or_lines(server, cast):
    export = cast.gm.call("GET", "export/").content
    long_line = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(export)) as old, zipfile.ZipFile(long_line, "w", 8) as new:
        for name in ("campaign.json", "entities.jsonl"):
            new.writestr(name, old.read(name))
        new.writestr("log.jsonl", b'{"events":[' + b"{}," * 20_000_000 + b"{}]}")
    listing = (b"PK\x01\x02" + bytes(24) + b"\x01" + bytes(17) + b"a") * 2_000_000
    many_files = listing + b"PK\x05\x06" + bytes(8) + struct.pack("<IIH", len(listing), 0, 0)

    with adding_at_most(server, MOST_ADDED):
        answers = [cast.gm.uploads(CAMPAIGNS, each) for each in (long_line.getvalue(), many_files)]

    assert [each.status_code for each in answers] == [413, 413]


def test_a_zip_of_very_many_things(server, cast):
    files = files_in(cast.gm.call("GET", "export/").content)
    handouts = ({"id": f"h{n}", "title": "Plan", "text": f"{n:01400}"} for n in range(20_000))
    lines = (json.dumps({"kind": "handout", "version": 1, "data": each}) for each in handouts)
    files["entities.jsonl"] += "\n".join(lines).encode()
    contents = zipped(files)

    with adding_at_most(server, MOST_ADDED):
        assert cast.gm.uploads(CAMPAIGNS, contents).status_code == 201


def test_a_large_export_is_never_in_memory_and_imports_again(server, cast):
    picture, folder = padded_webp(5_000_000), server.data / "uploads"
    (folder / cast.id / "pictures").mkdir(parents=True)
    for number in range(1 + 250_000_000 // len(picture)):
        (folder / cast.id / "pictures" / f"p{number}.webp").write_bytes(picture)
        handout = cast.gm.does("create_handout", title="Plan")["events"][0]["about"]
        cast.gm.does("edit_handout", handout=handout, changes={"picture": f"p{number}"})
    route, headers = (
        f"/api/v1/campaigns/{cast.id}/export/",
        {"Authorization": f"Bearer {cast.gm.token}"},
    )

    with adding_at_most(server, 30), cast.gm.client.stream("GET", route, headers=headers) as answer:
        time.sleep(2)  # As a slow reader would.
        contents = answer.read()
    with adding_at_most(server, MOST_ADDED):
        made = cast.gm.uploads(CAMPAIGNS, contents).json()

    assert (len(contents) > 250_000_000, made["warnings"]) == (True, [])
    assert len(list((folder / made["id"] / "pictures").iterdir())) == number + 1
