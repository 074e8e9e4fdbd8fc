"""Reading the operator's settings, each with a plain complaint if it is wrong."""

import os
import secrets
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def one_of(name: str, *choices: str) -> str:
    """The first choice is the default."""
    chosen = os.environ.get(name, "").lower() or choices[0]
    if chosen not in choices:
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join(choices)}.")
    return chosen


def public_url() -> str:
    url = os.environ.get("BULKHEAD_URL", "").rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.netloc or parts.path):
        raise ImproperlyConfigured(
            "BULKHEAD_URL must look like https://play.example.org, with no path."
        )
    return url


def number(name: str, default: int, *, least: int, most: int) -> int:
    text = os.environ.get(name, str(default))
    if not (text.isdecimal() and least <= int(text) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to {most}.")
    return int(text)


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in words("BULKHEAD_TRUSTED_PROXIES")]
    except ValueError:
        raise ImproperlyConfigured(
            "BULKHEAD_TRUSTED_PROXIES must list addresses or networks, like 127.0.0.1,10.0.0.0/8."
        ) from None


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379.")
    if url:
        _require_the_extra("REDIS_URL", "redis")
    return url


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    return _postgresql(url) if url else sqlite(folder / "bulkhead.sqlite3")


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # FULL puts a commit on disk before it is acknowledged. IMMEDIATE makes a writer wait
            # its turn at the start, where it can, rather than fail half-way. Secure deletion
            # is what takes a purged post off the disk.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
            ),
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    wrong = ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise wrong
    _require_the_extra("DATABASE_URL", "psycopg_pool")
    try:
        config = dj_database_url.parse(url, conn_health_checks=True)
    except ValueError:
        raise wrong from None
    pool = {"min_size": 2, "max_size": 16, "timeout": 5}
    # The name is how a restore can tell that another process is still connected.
    ours = {"pool": pool, "application_name": f"bulkhead {secrets.token_hex(4)}"}
    return {**config, "OPTIONS": {"connect_timeout": 5, **config.get("OPTIONS", {}), **ours}}


def _require_the_extra(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f"{name} needs the `scale` extra: pip install '.[scale]'")
