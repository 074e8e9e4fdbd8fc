from django.urls import include, path

from campaigns.accounts import urls as accounts
from campaigns.binder import urls as binder
from campaigns.display import urls as display
from campaigns.import_export import urls as import_export
from campaigns.library import urls as library
from campaigns.live import urls as live
from campaigns.lobby import urls as lobby
from campaigns.maps import urls as maps
from campaigns.media import urls as media
from campaigns.play import urls as play
from campaigns.seats import urls as seats
from campaigns.sheets import urls as sheets
from campaigns.talk import urls as talk
from campaigns.web import api_docs
from tabletop.health import health

rest = [
    # First, because "import" in an address would also pass for the id of a campaign or a map.
    *import_export.rest,
    *accounts.rest,
    *binder.rest,
    *display.rest,
    *library.rest,
    *lobby.rest,
    *maps.rest,
    *media.rest,
    *play.rest,
    *seats.rest,
    *sheets.rest,
    *talk.rest,
]

urlpatterns = [
    *accounts.pages,
    *binder.pages,
    *display.pages,
    *import_export.pages,
    *library.pages,
    *live.pages,
    *lobby.pages,
    *media.pages,
    *seats.pages,
    *talk.pages,
    path("api/v1/", include(rest)),
    path("api/schema/", api_docs.schema, name="schema"),
    path("api/docs/", api_docs.page, name="api-docs"),
    path("healthz", health),
]

handler400 = "campaigns.web.errors.bad_request"
handler403 = "campaigns.web.errors.forbidden"
handler404 = "campaigns.web.errors.not_found"
handler500 = "campaigns.web.errors.server_error"
