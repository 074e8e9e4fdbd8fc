"""The ways in which a request is turned down. None of them changes anything."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import JsonValue, ValidationError
from pydantic_core import ErrorDetails


@dataclass(frozen=True)
class Remedy:
    """A command that gets past a refusal, should the sender want that."""

    label: str
    command: Mapping[str, JsonValue]


class Refusal(Exception):
    """The rules say no. The message gives the reason in plain words."""

    code = "refused"

    def __init__(self, reason: str, *, remedy: Remedy | None = None) -> None:
        super().__init__(reason)
        self.remedy = remedy


class Malformed(Refusal):
    code = "malformed"


class NotAllowed(Refusal):
    code = "not_allowed"


class NotFound(Refusal):
    """Absent or hidden: a seat cannot tell which."""

    code = "not_found"


class Conflict(Refusal):
    """A text has changed since the sender began on it, and the two cannot both be kept."""

    code = "conflict"


class Unfinished(Refusal):
    """A text that is still being typed would be read by someone who does not write it."""

    code = "unfinished"


MOST_FAULTS = 1_000
"""Pydantic builds a description of every fault at once, so more than this are not described."""
COMPLAINTS = {
    "missing": "is required",
    "extra_forbidden": "is not a field that can be set here",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "string_too_short": "cannot be empty",
    "string_too_long": "can have at most {max_length:,} characters",
    "too_long": "can have at most {max_length:,} items",
    "string_type": "must be text",
    "string_unicode": "holds a broken character",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "tuple_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "literal_error": "must be one of {expected}",
    "value_error": "{error}",
}


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn a failed validation into a refusal that a person can act on."""
    try:
        yield
    except ValidationError as error:
        if error.error_count() > MOST_FAULTS:
            raise Malformed(
                f"That has over {MOST_FAULTS:,} faults, such as unknown fields."
            ) from None
        raise Malformed(" ".join(map(_complaint, error.errors()[:3]))) from error


def _complaint(error: ErrorDetails) -> str:
    names = [part for part in error["loc"] if isinstance(part, str)]
    subject = names[-1][:40].replace("_", " ").capitalize() if names else "This"
    wording = COMPLAINTS.get(error["type"])
    if wording is None:
        return f"{subject}: {error['msg']}."
    return f"{subject} {wording.format(**error.get('ctx', {}))}."
