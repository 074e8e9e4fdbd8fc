"""A picture inside a JSON file comes out whole, however its text was written."""

import base64
import io
import json
import random

import pytest

from campaigns.import_export.importers import embedded
from campaigns.web.parsing import json_of
from tests.campaigns.import_export.importers.map_files import cabin
from tests.campaigns.pictures.test_maps import header_only

BYTES = random.Random(0).randbytes(5_000)
TEXT = base64.b64encode(BYTES).decode()
NOTE = 'A "quoted" note, \\ 田中'


def file_with(text):
    return json.dumps({"a": text, "note": NOTE, "b": text}, ensure_ascii=False)


@pytest.mark.parametrize("piece", [97, 256, 100_000])
@pytest.mark.parametrize(
    "contents",
    [
        file_with(TEXT).encode(),
        file_with(TEXT).encode("utf-16"),
        file_with(TEXT).encode("utf-16-be"),
        file_with(TEXT.rstrip("=")).encode(),
        file_with(f"data:image/png;base64,{TEXT}").encode(),
        file_with(base64.encodebytes(BYTES).decode()).encode(),
        file_with(TEXT).replace("/", "\\/").replace("+", "\\u002B").encode(),
    ],
    ids=["plain", "wide", "big-endian", "unpadded", "data URL", "broken lines", "escaped"],
)
def test_it_is_set_aside_and_read_back(contents, piece, monkeypatch):
    monkeypatch.setattr(embedded, "PIECE", piece)
    pictures = embedded.Embedded(io.BytesIO())

    rest = pictures.set_aside(io.BytesIO(contents))

    parsed = json_of(rest, [])
    assert (parsed["note"], len(rest) < 400) == (NOTE, piece < len(TEXT))
    for name in ("a", "b"):
        with pictures.picture(parsed[name]) as file:
            assert file.read() == BYTES


def test_a_map_whose_picture_is_refused_comes_in_without_it(cast):
    file = cabin(image=header_only(20_000, 20_000))

    made = cast.gm.uploads("maps/import/", json.dumps(file).encode()).json()

    assert (len(made["zones"]) > 1, cast.gm.entities("picture")) == (True, [])
    assert "is left out. That picture is 20,000 × 20,000" in made["warnings"][0]
