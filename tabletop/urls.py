from django.urls import include, path

from campaigns import urls as campaigns
from campaigns.api import reference
from campaigns.exports import urls as exports
from campaigns.maps import urls as maps
from campaigns.play import urls as play
from campaigns.sheets import urls as sheets
from campaigns.talk import urls as talk
from tabletop.health import health

# An import's address would also pass for a campaign's, so it goes first.
api = [*exports.api, *campaigns.api, *play.api, *sheets.api, *maps.api, *talk.api]

urlpatterns = [
    *campaigns.pages,
    *exports.pages,
    *play.pages,
    *maps.pages,
    *sheets.pages,
    *talk.pages,
    path("api/v1/", include(api)),
    path("api/schema/", reference.schema, name="schema"),
    path("api/docs/", reference.page, name="api-docs"),
    path("healthz", health),
]

handler400 = "campaigns.errors.bad_request"
handler403 = "campaigns.errors.forbidden"
handler404 = "campaigns.errors.not_found"
handler500 = "campaigns.errors.server_error"
