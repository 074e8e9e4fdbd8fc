"""Settings. Everything that an operator may change comes from the environment."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from tabletop.data_folder import data_folder, secret_key

# A wheel carries templates/, static/ and docs/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_FOLDER = data_folder()
PUBLIC_URL = os.environ.get("BULKHEAD_URL", "").rstrip("/")
OPEN_SIGNUP = os.environ.get("BULKHEAD_SIGNUP") == "open"
RATE_LIMITS = os.environ.get("BULKHEAD_RATE_LIMITS") != "off"
WEBHOOK_ORIGINS = [
    (host if "://" in host else f"https://{host}").lower().rstrip("/")
    for host in (
        *("discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"),
        *os.environ.get("BULKHEAD_WEBHOOK_HOSTS", "").replace(",", " ").split(),
    )
]
LISTEN_HOST = "127.0.0.1"  # The `bulkhead` command replaces this with its --host.

_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.netloc or _public.path):
    raise ImproperlyConfigured(
        "BULKHEAD_URL must look like https://play.example.org, with no path."
    )

_nudge_seconds = os.environ.get("BULKHEAD_NUDGE_SECONDS", "60")
if not (_nudge_seconds.isdecimal() and 1 <= int(_nudge_seconds) <= 86_400):
    raise ImproperlyConfigured("BULKHEAD_NUDGE_SECONDS must be a whole number from 1 to 86400.")
NUDGE_SECONDS = int(_nudge_seconds)

DEBUG = False
SECRET_KEY = secret_key(DATA_FOLDER)
# A home server is reached under whatever name or address its network gives it. The Host header
# is only ever echoed to the visitor who sent it: nothing is mailed, and pages are not cached.
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "tabletop.urls"
ASGI_APPLICATION = "tabletop.asgi.application"

INSTALLED_APPS = [
    "daphne",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "campaigns",
    "campaigns.play",
    "campaigns.sheets",
    "campaigns.maps",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "campaigns.errors.RefusalMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["campaigns.templatetags.controls", "campaigns.templatetags.reading"],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "bulkhead.sqlite3",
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
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.Host"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"

# Cookies are shared between ports, so these must not collide with another local Django site's.
SESSION_COOKIE_NAME = "bulkhead_session"
CSRF_COOKIE_NAME = "bulkhead_csrf"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "campaigns.errors.stale_form"
# Browsers complain about this header on plain http.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 1_000_000

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tabletop.static_files.Storage"},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["campaigns.api.authentication.VisitorAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["campaigns.api.authentication.IsKnown"],
    "DEFAULT_PARSER_CLASSES": ["campaigns.api.wire.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaigns.api.wire.error_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Bulkhead",
    "DESCRIPTION": "Every route answers with the caller's own view of a campaign.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
}

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Refused requests are routine, and their paths may hold an invitation or a return link.
    "loggers": {"django": {"level": "ERROR"}},
}
