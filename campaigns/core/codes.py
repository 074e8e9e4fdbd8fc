"""Random ids and secrets."""

import hashlib
import secrets
from collections.abc import Iterator
from itertools import islice

from django.utils.crypto import salted_hmac

# No look-alikes and no capitals, since an invitation may be read out or typed on a phone.
ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 14
SHORT_LENGTH = 12
"""60 bits, for a link that is typed with a remote control and opens only a spectator's view."""
SALT = "campaigns.codes"
"""Links that people already hold were made with this, so it must never change."""


class Chance:
    """One command's ids and dice, from the operating system, so there is no seed to steal.

    It reads random bytes in blocks. Each read releases the GIL and takes it straight back, so a
    thousand small reads in a row would starve other campaigns' threads.
    """

    def __init__(self) -> None:
        self._for_ids, self._for_dice = _random_bytes(), _random_bytes()

    def new_id(self) -> str:
        return _spelled(bytes(islice(self._for_ids, ID_LENGTH)))

    def die(self, sides: int) -> int:
        fair = 2**32 - 2**32 % sides
        while (number := int.from_bytes(bytes(islice(self._for_dice, 4)))) >= fair:
            pass
        return number % sides + 1


def new_id() -> str:
    return _spelled(secrets.token_bytes(ID_LENGTH))


def new_secret() -> str:
    return _spelled(secrets.token_bytes(26))


def derived_secret(id: str) -> str:
    """Always the same for one id, and unguessable without the server's secret key."""
    return _spelled(salted_hmac(SALT, id, algorithm="sha256").digest()[:26])


def digest(secret: str) -> str:
    """Secrets are random, and not chosen by people, so a fast hash will do."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _random_bytes() -> Iterator[int]:
    while True:
        yield from secrets.token_bytes(1_024)


def _spelled(raw: bytes) -> str:
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in raw)
