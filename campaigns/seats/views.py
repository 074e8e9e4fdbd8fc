"""Invitations and return links. Opening one changes nothing, since chat apps fetch them too."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.accounts import browsers
from campaigns.core import credentials
from campaigns.core.access import Access, visitor_of
from campaigns.core.models import Seat
from campaigns.play import store
from campaigns.play.perform import perform
from campaigns.play.state import CampaignState
from campaigns.seats import membership, return_links
from campaigns.web import addresses
from campaigns.web.addresses import is_local, shared_link
from campaigns.web.forms import NameForm, counts_attempts
from campaigns.web.idempotency import acts_once
from rules.common.characters.character import Character, by_name
from rules.common.characters.commands import ClaimCharacter
from rules.engine import GALLERY, Refusal


@never_cache
@counts_attempts
@acts_once
def join(request: HttpRequest, code: str) -> HttpResponse:
    invitation = membership.invitation_for(code)
    held = visitor_of(request).seats().filter(campaign=invitation.campaign).first()
    if held and request.method == "POST":
        return _welcome(request, held, held.name)

    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        seat = membership.join(invitation, form.cleaned_data["name"])
        response = _welcome(request, seat, form.cleaned_data["name"])
        browsers.take_seat(request, response, seat)
        return response

    state = store.current(invitation.campaign_id)
    playing = invitation.role == Seat.Role.PLAYER
    free = _free_characters(state) if playing else []
    context = {"state": state, "form": form, "held": held, "playing": playing, "free": free}
    return render(request, "campaigns/join.html", context, status=400 if form.errors else 200)


def _welcome(request: HttpRequest, seat: Seat, typed_name: str) -> HttpResponse:
    """Redirect to the campaign, unless they did not get the name or character they chose."""
    missed, wanted = "", request.POST.get("character")
    if wanted and _needs_a_character(seat):
        try:
            perform(Access(seat.campaign_id, seat.id), ClaimCharacter(character=wanted).as_json())
        except Refusal as refusal:
            missed = str(refusal)
    if not missed and seat.name == typed_name:
        return redirect("table", seat.campaign_id)
    state = store.current(seat.campaign_id)
    free = _free_characters(state) if _needs_a_character(seat) else []
    context = {"state": state, "seat": seat, "typed": typed_name, "missed": missed, "free": free}
    return render(request, "campaigns/joined.html", context)


def _needs_a_character(seat: Seat) -> bool:
    characters = store.current(seat.campaign_id).view(seat.id).all(Character)
    return seat.role == Seat.Role.PLAYER and all(each.seat != seat.id for each in characters)


def _free_characters(state: CampaignState) -> list[Character]:
    party = by_name(state.view_from(GALLERY))
    return [each for each in party if each.seat is None and not each.is_dead]


@never_cache
@counts_attempts
@acts_once
def come_back(request: HttpRequest, secret: str) -> HttpResponse:
    # People keep opening the link that they were sent, even if it was good only once.
    once_opened = credentials.revocations_of(secret).values("seat")
    if held := visitor_of(request).seats().filter(id__in=once_opened).first():
        return redirect("table", held.campaign_id)
    if request.method != "POST":
        return render(request, "campaigns/come_back.html", {"seat": return_links.seat_for(secret)})
    seat = return_links.use(secret)
    response = redirect("table", seat.campaign_id)
    browsers.take_seat(request, response, seat)
    return response


@never_cache
def invite(request: HttpRequest, campaign: str, role: str) -> HttpResponse:
    """The invitation dialog. Posting to it picks an address, or else replaces the link."""
    access = visitor_of(request).access_to(campaign)
    store.current(campaign).view(access.seat).require_gm("invite people")
    if "address" in request.POST:
        addresses.choose(request.POST["address"])
    elif request.method == "POST":
        membership.replace_invitation(access, role)
    link = shared_link(request, "join", membership.invitations(access)[role])
    context = {
        "campaign": campaign,
        "role": role,
        "link": link,
        "local": is_local(link),
        "addresses": addresses.choices() if addresses.is_from_this_computer(request) else [],
    }
    return render(request, "campaigns/invite.html", context)


@never_cache
def return_link(request: HttpRequest, campaign: str, seat: str) -> HttpResponse:
    """Posting makes a link. Before that, the GM is shown what a link to another's seat does."""
    access, state = visitor_of(request).access_to(campaign), store.current(campaign)
    context = {"campaign": campaign, "seat": state.seat(seat), "own": seat == access.seat}
    if request.method != "POST":
        state.view(access.seat).require_gm("re-invite someone else")
        return render(request, "campaigns/re_invite.html", context)
    link = shared_link(request, "come-back", return_links.make(access, seat))
    context |= {"link": link, "local": is_local(link)}
    return render(request, "campaigns/return_link.html", context)


@never_cache
@acts_once
def hand_out(request: HttpRequest, campaign: str) -> HttpResponse:
    """Links to all the seats that nobody is in, as after an import."""
    access = visitor_of(request).access_to(campaign)
    unclaimed = return_links.unclaimed(access)
    unlinked = [seat for seat, secret in unclaimed.items() if secret is None]
    if request.method == "POST":
        for seat in unlinked:
            return_links.make(access, seat.id)
        return redirect(request.path)
    links = [
        (seat, shared_link(request, "come-back", secret))
        for seat, secret in unclaimed.items()
        if secret
    ]
    context = {"state": store.current(campaign), "unlinked": unlinked, "links": links}
    return render(request, "campaigns/seats.html", context)
