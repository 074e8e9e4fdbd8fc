from typing import Any

from django.urls import path, re_path

from campaigns.live import views
from campaigns.live.sockets import CampaignSocket, DisplaySocket, NoSocket

pages = [
    path("c/<slug:campaign>/", views.show_campaign, name="table"),
    path("c/<slug:campaign>/log/", views.earlier, name="earlier"),
    path("c/<slug:campaign>/poll/", views.poll, name="poll"),
    path("c/<slug:campaign>/ask/", views.ask, name="ask"),
    path("c/<slug:campaign>/show/", views.what_to_show),
    path("c/<slug:campaign>/place/", views.whom_to_place),
    path("c/<slug:campaign>/computer/<slug:side>/", views.call_computer),
]

sockets: list[Any] = [
    path("ws/campaigns/<slug:campaign>/", CampaignSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/campaigns/<slug:campaign>/display/", DisplaySocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSocket.as_asgi()),  # type: ignore[arg-type]
]
