"""While everyone plays and the GM edits, no seat is sent an id or a text from outside its view."""

import json
from contextlib import suppress

from campaigns.live.cards import card_of
from campaigns.live.display import display_page
from campaigns.live.page import page_of
from campaigns.live.rendering import render
from campaigns.play.shapes import OfferInfo, entry_json
from campaigns.play.state import CampaignState
from rules.engine import Focus, Refusal, offers

from ..rules.game import Game
from .hidden import TAG, Knowledge, Tags
from .random_play import RandomPlay


def test_nothing_hidden_is_named(system, seed, soak):
    game, player, tags = Game(system, starter=True, seed=seed), RandomPlay(seed), Tags()
    game.arrange(tags.on_world)
    known = {person: Knowledge() for person in game.people}
    for _ in range(250 if soak else 80):
        for person, knowledge in known.items():
            knowledge.learn(person.view)
        index, command = player.choose([person.view for person in game.people])
        sender, command = game.people[index], tags.on_command(command)
        known[sender].tags |= set(TAG.findall(json.dumps(command)))
        before = game.world
        with suppress(Refusal):  # A tag may make a name that is not on offer.
            entry = game.resolve(sender.seat, game.system.parse(command))
            for person, knowledge in known.items():
                if not person.seat.sees_all:
                    knowledge.learn(person.view)
                    sent = all_sent(person, entry, player.luck)
                    leaks = knowledge.leaks([*before, *game.world], sent)
                    assert not leaks, f"{person.id}, after {command} from {sender.id}"


def all_sent(person, entry, luck):
    """The entry, the view, and the offers and page with one thing open, as JSON and as HTML."""
    game, seat, view = person.game, person.seat, person.view
    state = CampaignState(
        "id", entry.seq, "Table", False, False, game.system, game.world, game.outside.names
    )
    subject = luck.choice(list(view))
    page = page_of(state, seat, Focus(sheet=subject.id, token=subject.id), frozenset())
    panels = (*page.panels.values(), *page.slots.values(), card_of(state, entry, seat, page))
    if seat.is_spectator:
        panels += tuple(display_page(state, Focus(map=subject.id)).panels.values())
    offered = (*offers(view), *offers(view, subject))
    return "\n".join(
        (
            json.dumps([entry_json(state, entry, seat), *(each.as_json() for each in view)]),
            *(f"{OfferInfo.of(offer).model_dump_json()} {offer.refusal}" for offer in offered),
            *map(render, panels),
        )
    )
