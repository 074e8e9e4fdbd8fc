"""Random ids and secrets."""

import hashlib
import secrets

from django.utils.crypto import salted_hmac

# No look-alikes and no capitals, since an invitation may be read out or typed on a phone.
ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return _random(14)


def new_secret() -> str:
    return _random(26)


def derived_secret(id: str) -> str:
    """Always the same for one id, and unguessable without the server's secret key."""
    return _spelled(salted_hmac(__name__, id, algorithm="sha256").digest()[:26])


def digest(secret: str) -> str:
    """Secrets are 130 random bits, so a fast hash is as safe as a slow one."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _random(length: int) -> str:
    return _spelled(secrets.token_bytes(length))


def _spelled(raw: bytes) -> str:
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in raw)
