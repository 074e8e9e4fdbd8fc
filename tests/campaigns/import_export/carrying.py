"""Sending and fetching files as a caller."""

import io
import json
from pathlib import Path

from PIL import Image

ACTORS = Path(__file__).parent / "actors"


def actor(name):
    return json.loads((ACTORS / f"{name}.json").read_bytes())


def upload(caller, route, contents):
    contents = contents if isinstance(contents, bytes) else json.dumps(contents).encode()
    return caller.uploads(route, contents)


def imported(caller, route, contents):
    answer = upload(caller, route, contents)
    assert answer.status_code == 201, answer.text
    return answer.json()


def refusal(caller, route, contents):
    """The reason given, for a file that must have changed nothing."""
    seq = caller.seq
    answer = upload(caller, route, contents)
    assert 400 <= answer.status_code < 500, answer.text
    assert caller.seq == seq
    return answer.json()["detail"]


def picture():
    file = io.BytesIO()
    Image.new("RGB", (40, 20), "teal").save(file, "PNG")
    return file.getvalue()


def data_of(parcel, kind):
    return [each["data"] for each in parcel["entities"] if each["kind"] == kind]
