"""What a character is likeliest to do in a fight: attack the nearest foe, and end their turn."""

from rules.common.screen.likely import Button, Likely, OtherTarget, with_chance
from rules.common.zones.token import Token
from rules.engine import Offer, Panel, Turn, View, checked_offer, checked_offers, open_offers
from rules.stress.fight.attacks import Attack
from rules.stress.hunt.creatures import CreatureStrike
from rules.stress.hunt.tracker import UseTracker
from rules.stress.offers import fight, scene
from rules.stress.scene.ranges import foes_of
from rules.stress.screen.status import order_of
from rules.stress.screen.targets import offers_at, range_in_words
from rules.stress.sheet import Sheet


def likely(view: View, token: str, aim: str) -> Panel | None:
    turns = view.recall(order_of)
    if view.seat.is_gm and turns and not any(turn.is_due for turn in turns):
        onward = checked_offer(view, scene.next_round())
        first = Button(onward.label, onward) if onward else None
        return Likely("", detail="All have acted", first=first).panel
    own = [turn for turn in turns if _is_played_here(view, turn)]
    if not own:
        return None
    selected = view.find(Token, token)
    chosen = selected.character if selected and selected.mine else ""
    turn = min(own, key=lambda each: (not each.is_due, each.character != chosen, each.played))
    has_several = view.seat.is_gm or view.recall(_plays_several)
    return view.recall(_row, turn, aim, turn.short_name if has_several else "")


def _plays_several(view: View) -> bool:
    return sum(sheet.mine and not sheet.dead for sheet in view.all(Sheet)) > 1


def _is_played_here(view: View, turn: Turn) -> bool:
    """The GM plays whoever has no player, and only while they are due."""
    sheet = view.find(Sheet, turn.character)
    if sheet is None or sheet.dead:
        return False
    return sheet.mine or (view.seat.is_gm and turn.is_due and sheet.seat is None)


def _row(view: View, turn: Turn, aim: str, actor: str) -> Panel:
    sheet, token = view.get(Sheet, turn.character), Token.of(view, turn.character)
    end = checked_offer(view, fight.end_turn(sheet.id)) if turn.is_due else None
    sweeps = (
        Offer("Tracker", UseTracker(character=sheet.id, item=item.id))
        for item in sheet.gear
        if item.tracker and not item.dropped
    )
    row = Likely(
        sheet.id,
        actor=actor,
        is_due=turn.is_due,
        mover=token.id if token and not view.seat.is_gm else "",
        quick=tuple(Button(each.label, each) for each in checked_offers(view, sweeps)[:1]),
        more=open_offers(view, fight.manoeuvres(view, sheet)),
        end=Button(end.label, end) if end else None,
    )
    if sheet.why_helpless:
        return row._replace(detail=f"{sheet.name} {sheet.why_helpless}").panel
    return _aimed(view, sheet, row, aim).panel


def _aimed(view: View, sheet: Sheet, row: Likely, aim: str) -> Likely:
    foes = foes_of(view, sheet)
    if not foes:
        return row._replace(detail="No enemy in sight")
    target, band = next((pair for pair in foes if pair[0].id == aim), foes[0])
    offers = view.recall(offers_at, sheet.id, target.id)
    attacks = [each for each in offers if isinstance(each.command, Attack | CreatureStrike)]
    best = max(attacks, key=_merit, default=None)
    others = (each for each, _ in foes if each != target)
    return row._replace(
        target=target.name,
        target_token=target.token,
        detail=range_in_words(band),
        first=with_chance(_verb(sheet, best), best) if best else None,
        more=(*(each for each in offers if each is not best and not each.refusal), *row.more),
        other_targets=tuple(
            OtherTarget(each.name, f"aim={each.id}", each.token) for each in others
        ),
    )


def _merit(offer: Offer) -> tuple[bool, bool, float]:
    """A weapon beats bare hands, and full auto is never the usual, since it costs stress."""
    attack = offer.command
    is_usual = isinstance(attack, Attack) and attack.weapon is not None and not attack.full_auto
    return not offer.refusal, is_usual, with_chance("", offer).chance or 0


def _verb(sheet: Sheet, offer: Offer) -> str:
    attack = offer.command
    if not isinstance(attack, Attack):
        return "Attack"
    return "Shoot" if attack.weapon and sheet.item(attack.weapon).is_gun else "Strike"
