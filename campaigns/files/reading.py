"""An uploaded file as text or as JSON, however its program saved it."""

from charset_normalizer import from_bytes

from campaigns.limits import parse_json
from rules.engine.refusals import Malformed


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
    return parse_json(text_of(contents).encode(), "That file")
