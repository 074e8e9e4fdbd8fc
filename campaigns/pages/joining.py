"""Invitations and return links. Opening one changes nothing, since chat apps fetch them too."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import addresses, browsers, credentials, return_links, seats
from campaigns.access import Access, visitor_of
from campaigns.addresses import is_local, shared_link
from campaigns.forms import NameForm
from campaigns.idempotency import acts_once
from campaigns.models import Seat
from campaigns.pages.attempts import counts_attempts
from campaigns.play import store
from campaigns.play.perform import perform
from rules.common.characters.character import by_name
from rules.common.characters.commands import ClaimCharacter
from rules.engine.refusals import Refusal
from rules.engine.seat import GALLERY


@never_cache
@counts_attempts
@acts_once
def join(request: HttpRequest, code: str) -> HttpResponse:
    invitation = seats.invitation_for(code)
    campaign = invitation.campaign
    held = visitor_of(request).seats().filter(campaign=campaign).first()
    if held and request.method == "POST":
        return redirect("table", campaign.id)

    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        seat = seats.join(invitation, form.cleaned_data["name"])
        response = redirect("table", campaign.id)
        browsers.take_seat(request, response, seat)
        if character := request.POST.get("character"):
            # If someone was quicker, the table opens on the characters that are still free.
            with suppress(Refusal):
                perform(Access(campaign.id, seat.id), ClaimCharacter(character=character).as_json())
        return response

    table = store.current(campaign.id)
    playing = invitation.role == Seat.Role.PLAYER
    party = by_name(table.view_from(GALLERY)) if playing else []
    free = [each for each in party if each.seat is None and not each.is_dead]
    context = {"table": table, "form": form, "held": held, "playing": playing, "free": free}
    return render(request, "campaigns/join.html", context, status=400 if form.errors else 200)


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
        seats.replace_invitation(access, role)
    link = shared_link(request, "join", seats.invitations(access)[role])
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
    access, table = visitor_of(request).access_to(campaign), store.current(campaign)
    context = {"campaign": campaign, "seat": table.seat(seat), "own": seat == access.seat}
    if request.method != "POST":
        table.view(access.seat).require_gm("re-invite someone else")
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
    context = {"table": store.current(campaign), "unlinked": unlinked, "links": links}
    return render(request, "campaigns/seats.html", context)
