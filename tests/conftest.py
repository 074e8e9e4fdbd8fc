from random import Random
from unittest.mock import patch

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.core.management import call_command
from django.db import connection
from django.db.models.signals import post_migrate

from tabletop.server import tuning
from tests.browser.tabs import Tabs, chromium
from tests.cast import Cast
from tests.process import Installation
from tests.saved_cast import SavedCast
from tests.services import PostgreSQL, Redis

pytest_plugins = ["tests.tiers", "tests.fixtures"]


def pytest_configure():
    tuning.collect_garbage_less_often()  # As the server does.
    # Django would make these rows again after each test's flush, and Bulkhead reads none of them.
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    if connection.vendor == "sqlite":
        # Only the real servers that tests start, which have their own settings, are ever killed.
        connection.settings_dict["OPTIONS"]["init_command"] += " PRAGMA synchronous=OFF;"


@pytest.fixture(scope="session")
def saved_cast(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), patch("secrets.token_bytes", Random(0).randbytes):
        saved = SavedCast(Cast("stress").with_characters())
        call_command("flush", interactive=False)
    return saved


@pytest.fixture
def cast(transactional_db, saved_cast):
    return saved_cast.restore()


@pytest.fixture
def browser():
    """Not for the whole session: Django refuses queries while Playwright's event loop is open."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def tabs(browser):
    with Tabs(browser) as tabs:
        yield tabs


@pytest.fixture
def postgresql():
    with PostgreSQL() as service:
        yield service


@pytest.fixture
def redis():
    with Redis() as service:
        yield service


@pytest.fixture(scope="session")
def started_once(tmp_path_factory):
    """An installation to copy, with the token of its host. A first start takes seconds longer."""
    installation = Installation(tmp_path_factory.mktemp("once"))
    with installation.serving():
        installation.token = installation.host("Mara").token
    return installation
