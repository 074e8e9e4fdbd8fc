"""An uploaded file as text or as JSON, however its program saved it."""

from charset_normalizer import from_bytes

from campaigns.limits import TooLarge, parse_json
from rules.engine.refusals import Malformed

MOST_JSON_VALUES = 1_000_000
"""Parsed, a file of small values takes twenty times its size in memory."""
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
BEFORE_JSON = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"
"""What byte-order marks, wide encodings and white space put before the first bracket."""


def text_of(contents: bytes) -> str:
    if not contents.strip():
        raise Malformed("That file is empty.")
    try:
        text = contents.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" not in text:
        return text
    if (guess := from_bytes(contents).best()) is None:
        raise Malformed("That is not a text file.")
    return str(guess).removeprefix("\ufeff")


def json_of(contents: bytes) -> object:
    if contents.startswith(PICTURES):
        raise Malformed("That is a picture. To lay it under a map, upload it in the map's editor.")
    if contents.lstrip(BEFORE_JSON)[:1] not in b"{[":
        raise Malformed("That file is not JSON: it does not start with a bracket.")
    if sum(map(contents.count, (b",", b"[", b"{"))) > MOST_JSON_VALUES:
        raise TooLarge(f"A JSON file can hold at most {MOST_JSON_VALUES:,} values.")
    return parse_json(text_of(contents).encode(), "That file")
