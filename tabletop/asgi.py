"""The ASGI application: static files, pages and REST over HTTP, and campaigns' websockets."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")
django_application = get_asgi_application()

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from servestatic import ServeStaticASGI

from campaigns.live.urls import sockets
from tabletop import static_files

static_files.collect()

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            django_application,
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=static_files.HASHED_NAME,
        ),
        "websocket": URLRouter(sockets),
    }
)
