"""Serving pictures. A seat gets only the pixels that its view accounts for."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.live.visits import Visit
from campaigns.media import stored_files, tiles
from campaigns.web.downloads import Download
from rules.boards.zones.plan import Zone
from rules.common.characters.character import Character
from rules.common.contacts import BaseContact
from rules.common.pictures import Picture, picture_on
from rules.common.stage.scenes import Scene
from rules.common.stage.showing import Showing
from rules.common.talk.handouts import Handout
from rules.common.zones.token import Token
from rules.engine import NotFound

ABSENT = "There is no such picture."
WEBP = "image/webp"
# A changed picture always has a new address.
CACHING = {"Cache-Control": "private, max-age=31536000, immutable"}


@require_safe
def picture(request: HttpRequest, campaign: str, name: str) -> HttpResponseBase:
    view = Visit.of(request, campaign).view
    under_maps = (each.file for each in view.all(Picture) if each.shows("file"))
    holders: tuple[Handout | Scene, ...] = (*view.all(Handout), *view.all(Scene))
    if name not in (*under_maps, *(each.picture for each in holders)):
        raise NotFound(ABSENT)
    return _file(request, campaign, "pictures", name)


@require_safe
def tile(request: HttpRequest, campaign: str, zone: str) -> HttpResponse:
    visit = Visit.of(request, campaign)
    known = visit.view.find(Zone, zone)
    # Where the picture lies is secret too, so it is read from the world and never sent.
    whole = picture_on(visit.state.world, known.map) if known and known.explored else None
    if known is None or whole is None:
        raise NotFound(ABSENT)
    if contents := tiles.tile(campaign, whole, known.outline):
        return HttpResponse(contents, content_type=WEBP, headers=CACHING)
    return _stand_in(request, worded=False)


@require_safe
def portrait(request: HttpRequest, campaign: str, name: str) -> HttpResponseBase:
    view = Visit.of(request, campaign).view
    kinds = (Character.kind, Token.kind, Showing.kind)
    likenesses = (
        *(each for kind in kinds for each in view.by_id(kind).values()),
        *(contact.likeness for contact in view.all(BaseContact)),
        *(likeness for scene in view.all(Scene) for likeness in scene.likenesses),
    )
    if not any(getattr(each, "portrait", None) == name for each in likenesses):
        raise NotFound(ABSENT)
    return _file(request, campaign, "portraits", name)


def _file(
    request: HttpRequest, campaign: str, use: stored_files.Use, name: str
) -> HttpResponseBase:
    if not stored_files.is_whole(campaign, use, name):
        return _stand_in(request, worded=True)
    file = stored_files.path_of(campaign, use, name).open("rb")
    return Download(file, content_type=WEBP, headers=CACHING)


def _stand_in(request: HttpRequest, *, worded: bool) -> HttpResponse:
    """For a picture whose file is gone. Browsers draw it whatever the status."""
    return render(request, "maps/missing.svg", {"worded": worded}, "image/svg+xml", status=404)
