"""Invitations and return links. Opening one changes nothing, since chat apps fetch them too."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import seats
from campaigns.access import Access, seat_browser, visitor_of
from campaigns.addresses import is_local, shared_link
from campaigns.forms import NameForm
from campaigns.limits import count_attempt
from campaigns.models import Seat
from campaigns.play import store
from campaigns.play.perform import perform
from rules.common.characters.character import by_name
from rules.common.characters.commands import ClaimCharacter
from rules.engine.refusals import Refusal
from rules.engine.seat import GALLERY


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        count_attempt(request)
    invitation = seats.invitation_for(code)
    campaign = invitation.campaign
    held = visitor_of(request).seats().filter(campaign=campaign).first()
    if held and request.method == "POST":
        return redirect("table", campaign.id)

    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        seat = seats.join(invitation, form.cleaned_data["name"])
        seat_browser(request, seat)
        if character := request.POST.get("character"):
            # If someone was quicker, the table opens on the characters that are still free.
            with suppress(Refusal):
                perform(Access(campaign.id, seat.id), ClaimCharacter(character=character).as_json())
        return redirect("table", campaign.id)

    table = store.current(campaign.id)
    playing = invitation.role == Seat.Role.PLAYER
    party = by_name(table.view_from(GALLERY)) if playing else []
    free = [each for each in party if each.seat is None and not each.is_dead]
    context = {"table": table, "form": form, "held": held, "playing": playing, "free": free}
    return render(request, "campaigns/join.html", context, status=400 if form.errors else 200)


@never_cache
def come_back(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method == "POST":
        count_attempt(request)
    seat = seats.returning(secret)
    if request.method == "POST":
        seat_browser(request, seat)
        return redirect("table", seat.campaign_id)
    return render(request, "campaigns/come_back.html", {"seat": seat})


@never_cache
def invite(request: HttpRequest, campaign: str, role: str) -> HttpResponse:
    """The invitation dialog. Posting to it replaces the link."""
    access = visitor_of(request).access_to(campaign)
    if request.method == "POST":
        seats.replace_invitation(access, role)
    link = shared_link(request, "join", seats.invitations(access)[role])
    context = {"campaign": campaign, "role": role, "link": link, "local": is_local(link)}
    return render(request, "campaigns/invite.html", context)


@require_POST
def return_link(request: HttpRequest, campaign: str, seat: str) -> HttpResponse:
    access = visitor_of(request).access_to(campaign)
    revoke = "revoke" in request.POST
    link = shared_link(request, "come-back", seats.return_link(access, seat, revoke=revoke))
    context = {
        "campaign": campaign,
        "seat": store.current(campaign).seat(seat),
        "own": seat == access.seat,
        "revoked": revoke,
        "link": link,
        "local": is_local(link),
    }
    return render(request, "campaigns/return_link.html", context)


@never_cache
def hand_out(request: HttpRequest, campaign: str) -> HttpResponse:
    """Links to all the seats that nobody can get into, as after an import."""
    access = visitor_of(request).access_to(campaign)
    unclaimed = seats.unclaimed(access)
    links = [
        (seat, shared_link(request, "come-back", seats.return_link(access, seat.id)))
        for seat in unclaimed
        if request.method == "POST"
    ]
    context = {"table": store.current(campaign), "unclaimed": unclaimed, "links": links}
    return render(request, "campaigns/seats.html", context)
