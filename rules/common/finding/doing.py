"""Offers that are found by their names, and those that go with a thing that was found."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2s
from itertools import islice

from rules.boards.zones.plan import Zone
from rules.common.binder.cues.editing import MoveStep, RemoveStep, SetTrigger
from rules.common.binder.tables.rows import AddRandomRow, RemoveRandomRow
from rules.common.characters.character import Character, by_name
from rules.common.contacts import BaseContact
from rules.common.finding.findable import Findable
from rules.common.finding.matching import Match
from rules.common.finding.words import Query
from rules.common.folding import folded
from rules.common.needs import fits_a_dialog
from rules.common.tables.commands import row_offers
from rules.common.tables.table import RuleTable
from rules.common.talk.desk import WriteNotes
from rules.common.tokens import BaseToken
from rules.common.wording import spaced
from rules.common.zones.editor.offers import editor_offers
from rules.engine import Entity, Offer, RollingCommand, System, View, checked_offer, checked_offers

OFFER = "offer"
MOST_OWN = 4
"""How many of a seat's own characters have their offers found by name."""
MOST_CHECKED = 100
"""A page alone may propose a thousand, one for each of its boxes."""
IN_THEIR_OWN_PLACE = (WriteNotes, SetTrigger, MoveStep, RemoveStep, AddRandomRow, RemoveRandomRow)
"""Each changes something that its button would not show. Notes could not even be got back."""


def offer_matches(view: View, query: Query) -> Iterator[Match]:
    """What can be done in general, or by the seat's own characters. None is yet `checked`."""
    own = [each for each in by_name(view) if isinstance(each, Character) and each.mine]
    seen = set()
    for who in (None, *own[:MOST_OWN]):
        for offer in _proposed(view, who):
            name, deed = who.name if who else "", spaced(offer.command.type)
            fit = query.fit(folded(f"{offer.label}\n{deed}"), "", folded(name))
            if fit is not None and (id := _id_of(offer)) not in seen:
                seen.add(id)
                thing = Findable(id, OFFER, f"Do · {name}" if name else "Do", offer.label)
                yield Match(fit, thing, offer, who.id if who else "")


def checked(view: View, match: Match) -> Match | None:
    """None for an offer that is not this seat's to take."""
    if match.offer is None:
        return match
    offer = checked_offer(view, match.offer)
    if offer is None:
        return None
    # One that asks first has the preview of a mere example.
    odds = () if offer.asks else filter(None, (offer.preview.dice, offer.preview.hint))
    text = offer.refusal or " · ".join(odds)
    return match._replace(offer=offer, thing=match.thing._replace(text=text))


def offers_with(view: View, thing: Findable) -> list[tuple[Offer, str]]:
    """Each with the id of its subject. Rolls come first, and what cannot be done comes last."""
    found = [
        (offer, subject.id)
        for subject in _subjects(view, thing)
        for offer in checked_offers(view, islice(_proposed(view, subject, thing.row), MOST_CHECKED))
    ]
    return sorted(found, key=lambda pair: _place_of(pair[0]))


def _place_of(offer: Offer) -> tuple[bool, ...]:
    command = offer.command
    return bool(offer.refusal), command.discards, not isinstance(command, RollingCommand)


def _subjects(view: View, thing: Findable) -> Iterator[Entity]:
    if entity := view.by_id(thing.kind).get(thing.id):
        yield entity
    token = BaseToken.of(view, entity.id) if isinstance(entity, Character) else None
    if token and token.is_controlled(view):
        yield token


def _proposed(view: View, subject: Entity | None, row: str = "") -> Iterator[Offer]:
    if isinstance(subject, RuleTable):
        yield from row_offers(subject, subject.row(row)) if row else ()
        return
    for proposer in System.of(view).offers:
        # Away from the editor, a zone's "Ladder" or "Move west" would mean nothing.
        if not (proposer is editor_offers and isinstance(subject, Zone)):
            proposed = filter(_fits_a_button, proposer(view, subject))
            yield from (_naming_its_target(view, offer) for offer in proposed)


def _fits_a_button(offer: Offer) -> bool:
    return fits_a_dialog(offer) and not isinstance(offer.command, IN_THEIR_OWN_PLACE)


def _naming_its_target(view: View, offer: Offer) -> Offer:
    """On a sheet, such an offer stands under the name of its target."""
    id = vars(offer.command).get("target")
    target = view.find(BaseContact, id) if isinstance(id, str) else None
    if not isinstance(target, BaseContact) or target.name in offer.label:
        return offer
    return replace(offer, label=f"{offer.label.removesuffix('…')}: {target.name}")


def _id_of(offer: Offer) -> str:
    digest = blake2s(repr((offer.label, offer.command.as_json())).encode(), digest_size=4)
    return f"{offer.command.type}-{digest.hexdigest()}"
