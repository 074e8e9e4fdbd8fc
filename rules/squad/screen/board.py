"""What Squad Moves adds to the zone map."""

from collections.abc import Iterator

from rules.common.screen.zones.cards import Additions
from rules.common.zones.token import Token
from rules.engine import Offer, Panel, View
from rules.squad.contacts import Contact
from rules.squad.moves.overwatch import action_offer
from rules.squad.screen.moves import moves_at
from rules.squad.sheet import Sheet


def _alien_acts(view: View, token: Token) -> Iterator[Offer]:
    if token.npc:
        yield action_offer(view, view.get(Sheet, token.character))


def _token_card(view: View, own: Token, picked: Token) -> Panel | None:
    target = next((each for each in view.all(Contact) if each.token == picked.id), None)
    if own.npc or target is None or target.dead:
        return None
    return moves_at(view, view.get(Sheet, own.character), target)


ON_THE_MAP = Additions(token_offers=_alien_acts, token_card=_token_card)
