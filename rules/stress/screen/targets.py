"""Choosing someone, and what one character can do to them."""

from rules.common.screen.sheets import section
from rules.common.zones.token import Token
from rules.engine import Offer, Panel, View, checked_offers
from rules.stress.offers import fight
from rules.stress.scene.contacts import Contact
from rules.stress.scene.ranges import band_to, foes_of
from rules.stress.sheet import Sheet
from rules.stress.stats.skills import Band


def targets(view: View, id: str, aim: str) -> Panel:
    """The target defaults to the nearest foe in sight, so that an attack takes a single tap."""
    sheet = view.get(Sheet, id)
    others = sorted((each for each in view.all(Contact) if not each.dead), key=lambda c: c.name)
    foes = [each for each, _ in foes_of(view, sheet)]
    friends = [each for each in others if not (each.npc or sheet.npc)]
    shown = [*foes, *(each for each in friends if each.character != id or _is_hurt(sheet))]
    aim = next((each.id for each in shown if each.id == aim), foes[0].id if foes else "")
    return section(
        "stress/targets.html",
        id,
        contacts=tuple(shown),
        has_foes=bool(foes),
        aim=aim,
        actions=view.recall(target_actions, id, aim, "sheet") if aim else None,
        manoeuvres=checked_offers(view, fight.manoeuvres(view, sheet)),
    )


def target_actions(view: View, id: str, target: str, place: str) -> Panel:
    sheet, other = view.get(Sheet, id), view.get(Contact, target)
    offers = view.recall(offers_at, id, target)
    token = view.find(Token, other.token)
    band = band_to(view, sheet, other)
    blocked: dict[str, list[str]] = {}
    for offer in offers:
        if offer.refusal:
            blocked.setdefault(offer.refusal, []).append(offer.label.rstrip("…"))
    return Panel(
        "stress/target_actions.html",
        f"target-actions-{place}",
        character=id,
        name=other.name,
        is_foe=other.npc != sheet.npc,
        range=range_in_words(band),
        states=", ".join(badge.label for badge in token.badges) if token else "",
        offers=tuple(each for each in offers if not each.refusal),
        helpless=sheet.why_helpless and f"{sheet.name} {sheet.why_helpless}.",
        blocked=tuple((", ".join(labels), reason) for reason, labels in blocked.items()),
    )


def offers_at(view: View, id: str, target: str) -> tuple[Offer, ...]:
    sheet, other = view.get(Sheet, id), view.get(Contact, target)
    return checked_offers(view, fight.target_actions(view, sheet, other))


def range_in_words(band: Band | None) -> str:
    return "out of sight" if band is None else band if band == "engaged" else f"{band} range"


def _is_hurt(sheet: Sheet) -> bool:
    return sheet.health < sheet.full_health or bool(sheet.injuries)
