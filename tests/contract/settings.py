"""The real settings, with a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

for name in ("BULKHEAD_URL", "BULKHEAD_SIGNUP", "DATABASE_URL", "REDIS_URL"):
    os.environ.pop(name, None)
if url := os.environ.get("BULKHEAD_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url
os.environ["BULKHEAD_LOG"] = "warning"
os.environ["BULKHEAD_DATA"] = tempfile.mkdtemp(prefix="bulkhead-tests-")
os.environ["BULKHEAD_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["BULKHEAD_DATA"], ignore_errors=True)

from tabletop.settings import *  # noqa: E402, F403
from tabletop.settings import DATA_FOLDER, DATABASES, STORAGES  # noqa: E402

# A file, not memory, so that threads contend for it as they do in production.
if not url:
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
