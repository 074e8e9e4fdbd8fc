from typing import Any

from django.urls import path, re_path

from campaigns.play import api as routes
from campaigns.play import pages as views
from campaigns.play.computer_routes import CallComputer, call_computer
from campaigns.play.sockets import NoSocket, TableSocket

pages = [
    path("c/<slug:campaign>/", views.table, name="table"),
    path("c/<slug:campaign>/log/", views.earlier, name="earlier"),
    path("c/<slug:campaign>/poll/", views.poll, name="poll"),
    path("c/<slug:campaign>/ask/", views.ask, name="ask"),
    path("c/<slug:campaign>/computer/<slug:side>/", call_computer),
]

api = [
    path("campaigns/<slug:campaign>/state/", routes.State.as_view()),
    path("campaigns/<slug:campaign>/log/", routes.Log.as_view(), name="api-log"),
    path("campaigns/<slug:campaign>/offers/", routes.Offers.as_view()),
    path("campaigns/<slug:campaign>/preview/", routes.Preview.as_view()),
    path("campaigns/<slug:campaign>/commands/", routes.Commands.as_view()),
    path("campaigns/<slug:campaign>/computer/<slug:side>/", CallComputer.as_view()),
    path("rules/<slug:system>/odds/", routes.GameOdds.as_view()),
]

sockets: list[Any] = [
    path("ws/campaigns/<slug:campaign>/", TableSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSocket.as_asgi()),  # type: ignore[arg-type]
]
