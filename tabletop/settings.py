"""Settings. Everything that an operator may change comes from the environment."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from campaigns.core import games
from tabletop import environment
from tabletop.data_folder import DATABASE, data_folder, secret_key

# A wheel carries templates/, static/ and docs/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
OWN_ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
# Bulkhead's own come first, so that no installed game replaces one of its files.
ASSET_FOLDERS = [OWN_ASSETS, *games.installed().folders()]

env = environment.read()
DATA_FOLDER = data_folder(env.BULKHEAD_DATA)
PUBLIC_URL = env.BULKHEAD_URL
OPEN_SIGNUP = env.BULKHEAD_SIGNUP == "open"
RATE_LIMITS = env.BULKHEAD_RATE_LIMITS != "off"
DISCORD = ("discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com")
WEBHOOK_ORIGINS = [
    (host if "://" in host else f"https://{host}").lower().rstrip("/")
    for host in (*DISCORD, *env.BULKHEAD_WEBHOOK_HOSTS)
]
LISTEN_HOST = "127.0.0.1"  # The `bulkhead` command replaces this with its --host.
NUDGE_SECONDS = env.BULKHEAD_NUDGE_SECONDS
DAILY_BACKUPS = env.BULKHEAD_BACKUPS
TRUSTED_PROXIES = env.BULKHEAD_TRUSTED_PROXIES
REDIS_URL = env.REDIS_URL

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
    "django.contrib.sessions",  # Unused, but the migration to credentials reads its table.
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "tabletop",
    "campaigns.core",
    "campaigns.play",
    "campaigns.live",
    "campaigns.talk",
    "campaigns.library",
]

MIDDLEWARE = [
    "tabletop.middleware.behind_proxies",
    "tabletop.middleware.logged",
    "django.middleware.security.SecurityMiddleware",
    "tabletop.middleware.CompressText",
    "csp.middleware.CSPMiddleware",
    "campaigns.accounts.browsers.keep_signed_in",
    "django.middleware.common.CommonMiddleware",
    "campaigns.web.errors.RefusalMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folder / "templates" for folder in ASSET_FOLDERS],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "campaigns.accounts.browsers.template_context",
                "django.contrib.messages.context_processors.messages",
                "campaigns.storage.alarms.for_templates",
            ],
            "builtins": [
                "campaigns.web.templatetags.controls",
                "campaigns.web.templatetags.reading",
            ],
        },
    }
]

ON_POSTGRESQL = bool(env.DATABASE_URL)
DATABASES = {"default": environment.database(env.DATABASE_URL, DATA_FOLDER / DATABASE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.Host"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# Cookies are shared between ports, so this must not collide with another local Django site's.
CSRF_COOKIE_NAME = "bulkhead_csrf"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "campaigns.web.errors.stale_form"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers complain about it on plain http.
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    # Under the year that browsers' preload list asks for, so no domain is bound for good.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "media-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 1_000_000
FILE_UPLOAD_MAX_MEMORY_SIZE = 100_000  # Any larger upload waits for its turn on the disk.

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
BUNDLES = DATA_FOLDER / "bundles"
BUNDLES.mkdir(exist_ok=True)
STATICFILES_DIRS = [
    ("bundles", BUNDLES),
    *(folder / "static" for folder in ASSET_FOLDERS if (folder / "static").is_dir()),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tabletop.static_files.Storage"},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["campaigns.web.drf.VisitorAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["campaigns.web.drf.IsKnown"],
    "DEFAULT_PARSER_CLASSES": ["campaigns.web.drf.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaigns.web.drf.error_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Bulkhead",
    "DESCRIPTION": "Every route answers with the caller's own view of a campaign.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": [],
}

TIME_ZONE = "UTC"
USE_I18N = False

LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "tabletop.logs.RedactingFormatter", "fmt": LOG_FORMAT}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR", "handlers": []},
        "psycopg": {"level": "ERROR"},
        "campaigns": {"level": env.BULKHEAD_LOG.upper()},
        "tabletop": {"level": env.BULKHEAD_LOG.upper()},
    },
}
