"""Checking that an imported campaign is consistent, since an export can be edited by hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from campaigns.core.limits import MOST_SEATS
from campaigns.import_export.archives.layout import ExportedEntry
from campaigns.live.page import page_of
from campaigns.live.rendering import render
from campaigns.play.state import CampaignState
from rules.common.binder.page import require_a_tree
from rules.common.tables.table import RuleTable
from rules.engine import Entity, Focus, Malformed, Mention, Options, Panel, Refusal, offers

MOST_TRIAL_RENDERS = 4_000
"""Entities times pages. A page can take 35 kB for each, so a large campaign gets fewer, or none."""


def require_sound_world(state: CampaignState, entities: Sequence[Entity]) -> None:
    if len(state.seats) > MOST_SEATS:
        raise Refusal(f"A campaign can have at most {MOST_SEATS} seats.")
    if len({entity.id for entity in entities}) < len(entities):
        raise Malformed("That export holds two things with one id.")
    counts = Counter(type(entity) for entity in entities)
    for kind in state.system.kinds:
        if issubclass(kind, RuleTable | Options) and counts[kind] != 1:
            raise Malformed(f"That export must hold one “{kind.kind}”, and has {counts[kind]}.")
    for entity in entities:
        for name, id in entity.references():
            if id not in state.world.by_id(entity.refs()[name]):
                raise Malformed(f"The {name} of the {entity.kind} {entity.id} is missing.")
    require_a_tree(state.world)
    with _refusing_on_error("That campaign's table"):
        seats = sorted(state.seats, key=lambda seat: not seat.is_gm)
        viewpoints = dict.fromkeys(state.seat(seat.id).viewpoint for seat in seats)
        for seat in islice(viewpoints, MOST_TRIAL_RENDERS // max(1, len(entities))):
            offers(state.view_from(seat))
            for panel in page_of(state, seat, Focus(), frozenset()).panels.values():
                render(panel)


def require_sound_entry(state: CampaignState, entry: ExportedEntry) -> None:
    if any(not (change["before"] or change["after"]) for change in entry.changes):
        raise Malformed("It holds a change to nothing.")
    for event in entry.events:
        mentioned = {words.seat for words in event.sentence if isinstance(words, Mention)}
        if not mentioned.union(event.audience.seats) <= state.names.keys():
            raise Malformed("It names a seat that the campaign does not have.")
        if event.roll and not all(1 <= die.face <= die.sides for die in event.roll.dice):
            raise Malformed("It holds a die with a face that such a die does not have.")
        if event.figure:
            with _refusing_on_error("Its figure"):
                template = f"{state.system.slug}/figures/{event.figure.name}.html"
                render(Panel(template, "", figure=event.figure))
    if entry.seat and entry.seat not in state.names:
        raise Malformed("Its sender is a seat that the campaign does not have.")


@contextmanager
def _refusing_on_error(what: str) -> Iterator[None]:
    """Games assume more of a world than can be listed here, so the rest is found by trying it."""
    try:
        yield
    except Exception as error:
        raise Malformed(f"{what} does not hold together, and cannot be shown.") from error
