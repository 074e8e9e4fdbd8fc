"""The page of a game's rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.core.games import systems
from campaigns.web.reference import reference_for
from rules.engine import NotFound


def reference(request: HttpRequest, system: str) -> HttpResponse:
    game = systems().get(system)
    if game is None or not (text := reference_for(game.slug).html):
        raise NotFound("There is no rules reference for a game of that name.")
    return render(request, "campaigns/reference.html", {"game": game, "text": text})
