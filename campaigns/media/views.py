"""Serving pictures. A seat gets only the pixels that its view or its log accounts for."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.live.visits import Visit
from campaigns.media import stored_files, tiles
from campaigns.media.thumbnails import thumbnail
from campaigns.play import log
from campaigns.web.downloads import Download
from rules.boards.zones.plan import Zone
from rules.common.binder.page import PagePicture
from rules.common.cast.species import SpeciesPicture
from rules.common.characters.character import Character
from rules.common.contacts import BaseContact
from rules.common.pictures import Picture, picture_on
from rules.common.stage.scenes import Scene
from rules.common.stage.showing import Showing
from rules.common.talk.handouts import Handout
from rules.common.zones.token import Token
from rules.engine import NotFound, View

ABSENT = "There is no such picture."
WEBP = "image/webp"
# A changed picture always has a new address.
CACHING = {"Cache-Control": "private, max-age=31536000, immutable"}


@require_safe
def picture(request: HttpRequest, campaign: str, name: str) -> HttpResponseBase:
    view = Visit.of(request, campaign).view
    under_maps = (each.file for each in view.all(Picture) if each.shows("file"))
    holders: tuple[Handout | Scene, ...] = (*view.all(Handout), *view.all(Scene))
    in_pages = (each.file for each in view.all(PagePicture))
    if name not in (*under_maps, *in_pages, *(each.picture for each in holders)):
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
    visit = Visit.of(request, campaign)
    # A creature's form shows its picture before anything in the world names it.
    may_see_any = visit.seat.sees_all and stored_files.is_whole(campaign, "portraits", name)
    if not (may_see_any or _is_in_view(visit.view, name) or _made_an_entrance(visit, name)):
        raise NotFound(ABSENT)
    return portrait_file(request, campaign, name)


def portrait_file(request: HttpRequest, folder: str, name: str) -> HttpResponseBase:
    """For one that the caller may see."""
    wants_small = "large" not in request.GET and stored_files.is_whole(folder, "portraits", name)
    if wants_small and (small := thumbnail(stored_files.path_of(folder, "portraits", name))):
        return HttpResponse(small, content_type=WEBP, headers=CACHING)
    return _file(request, folder, "portraits", name)


def _is_in_view(view: View, portrait: str) -> bool:
    kinds = (Character.kind, Token.kind, Showing.kind, SpeciesPicture.kind)
    likenesses = (
        *(each for kind in kinds for each in view.by_id(kind).values()),
        *(contact.likeness for contact in view.all(BaseContact)),
        *(likeness for scene in view.all(Scene) for likeness in scene.likenesses),
    )
    return any(getattr(each, "portrait", None) == portrait for each in likenesses)


def _made_an_entrance(visit: Visit, portrait: str) -> bool:
    """An entrance can wait in a hidden tab until its creature is out of sight again."""
    if not stored_files.is_whole(visit.state.id, "portraits", portrait):
        return False  # So a made-up name costs no search of the log.
    events = log.events_naming(visit.state, visit.seat, portrait)
    moments = filter(None, (event.moment_for(visit.seat) for event in events))
    return any(each.portrait == portrait for moment in moments for each in moment.likenesses)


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
