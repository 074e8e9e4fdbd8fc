from django.urls import include, path, re_path

from campaigns.display import api, views
from campaigns.live.views import poll
from campaigns.media import sound_views
from campaigns.media import views as media

# Panels give files by relative addresses, so on the display they are asked for here. In this
# namespace a `Visit` has a spectator's view, whoever asks.
watched = [
    path("", views.show_display, name="page"),
    path("poll/", poll),
    path("pictures/<slug:name>/", media.picture),
    path("tiles/<slug:zone>/", media.tile),
    path("portraits/<slug:name>/", media.portrait),
    path("sounds/<slug:name>/", sound_views.sound),
]

pages = [
    path("tv/<slug:code>", views.open_link, name="open-display"),
    # As it gets typed with a remote control.
    re_path(r"^[Tt][Vv]/(?P<code>[-\w]+)/?$", views.open_link),
    path("c/<slug:campaign>/display/", include((watched, "display"))),
    path("c/<slug:campaign>/invite/display/", views.link_dialog, name="display-link"),
]

rest = [
    path("campaigns/<slug:campaign>/display/", api.Display.as_view()),
    path("campaigns/<slug:campaign>/display/link/", api.DisplayLink.as_view()),
]
