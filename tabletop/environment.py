"""The operator's settings, which are all environment variables."""

import secrets
from functools import partial
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from pydantic import BeforeValidator, Field, IPvAnyNetwork, ValidationError
from pydantic_settings import BaseSettings, NoDecode

T = TypeVar("T")
Words = Annotated[list[T], NoDecode, BeforeValidator(lambda text: text.replace(",", " ").split())]
Network = Annotated[IPvAnyNetwork, BeforeValidator(partial(ip_network, strict=False))]
Origin = Annotated[
    str,
    Field(pattern=r"^(https?://([\w.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?)?$"),
    # As browsers send it, since the two are compared.
    BeforeValidator(lambda text: text.strip().rstrip("/").lower()),
]
Level = Annotated[
    Literal["info", "debug", "warning"], BeforeValidator(lambda text: text.lower() or "info")
]


class Environment(BaseSettings, case_sensitive=True, validate_default=False):
    """A description ends the error message for a wrong value: "BULKHEAD_LOG must …"."""

    BULKHEAD_DATA: str = ""
    BULKHEAD_SIGNUP: str = ""
    BULKHEAD_RATE_LIMITS: str = ""
    BULKHEAD_WEBHOOK_HOSTS: Words[str] = []
    BULKHEAD_URL: Origin = Field("", description="look like https://play.example.org, with no path")
    BULKHEAD_TRUSTED_PROXIES: Words[Network] = Field(
        [], description="list addresses or networks, like 127.0.0.1,10.0.0.0/8"
    )
    BULKHEAD_NUDGE_SECONDS: int = Field(
        60, ge=1, le=86_400, description="be a whole number from 1 to 86400"
    )
    BULKHEAD_BACKUPS: int = Field(7, ge=0, le=365, description="be a whole number from 0 to 365")
    BULKHEAD_LOG: Level = Field("info", description="be one of: info, debug, warning")
    DATABASE_URL: str = Field(
        "",
        pattern="^$|^postgres(ql)?://",
        description="look like postgres://user:password@host/name",
    )
    REDIS_URL: str = Field(
        "", pattern="^$|^(rediss?|unix)://", description="look like redis://host:6379"
    )


def read() -> Environment:
    try:
        given = Environment()
    except ValidationError as error:
        raise _wrong(str(error.errors()[0]["loc"][0])) from None
    for name, module in (("DATABASE_URL", "psycopg_pool"), ("REDIS_URL", "redis")):
        if getattr(given, name) and find_spec(module) is None:
            raise ImproperlyConfigured(f"{name} needs the `scale` extra: pip install '.[scale]'")
    return given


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


def database(url: str, file: Path) -> dict[str, Any]:
    """PostgreSQL at the URL if there is one, and otherwise SQLite in the file."""
    if not url:
        return sqlite(file)
    try:
        config = dj_database_url.parse(url, conn_health_checks=True)
    except ValueError:
        raise _wrong("DATABASE_URL") from None
    pool = {"min_size": 2, "max_size": 16, "timeout": 5}
    # The name is how a restore can tell that another process is still connected.
    ours = {"pool": pool, "application_name": f"bulkhead {secrets.token_hex(4)}"}
    return {**config, "OPTIONS": {"connect_timeout": 5, **config.get("OPTIONS", {}), **ours}}


def _wrong(name: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must {Environment.model_fields[name].description}.")
