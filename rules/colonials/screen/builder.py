"""The army builder: one list, with each broken rule beside the line that breaks it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.colonials.army import notation
from rules.colonials.army.commands import POST_CHOICES, EditElement, EditKit, type_choices
from rules.colonials.army.faults import Fault, faults_of
from rules.colonials.army.lists import HEROES, POSTS, Army, Element, Kit, Post, points_of
from rules.colonials.battle.state import BOTH, SIDE_NAMES, Battle
from rules.colonials.muster.fielding import FieldArmy
from rules.colonials.tables.stats import Stats, stats_of
from rules.colonials.tables.vehicles import DESIGNS, Design
from rules.colonials.tables.weapons import OF_SIZE, SIZE_OF, Size
from rules.common.screen.forms import form
from rules.engine import Choice, Offer, Panel, View, checked_offers


def builder(view: View, id: str, open_line: str) -> Panel:
    army, stats, terms = view.get(Army, id), stats_of(view), view.the(Battle).terms
    faults = faults_of(stats, army.elements, mixed_guderians=terms.mixed_guderians)
    fieldings = (
        Offer(f"Field for {SIDE_NAMES[side]}", FieldArmy(side=side, army=id)) for side in BOTH
    )
    return Panel(
        "colonials/army/builder.html",
        "side",
        army=id,
        name=army.name,
        points=points_of(stats, army.elements),
        limit=terms.points,
        faults=len(faults),
        formations=tuple(_formation(view, army, post, faults, open_line) for post in POSTS),
        fieldings=checked_offers(view, fieldings),
        text=notation.write(army.elements),
    )


def _formation(
    view: View, army: Army, post: Post, faults: Sequence[Fault], open_line: str
) -> Panel:
    stats = stats_of(view)
    members = tuple(each for each in army.elements if each.post == post)
    return Panel(
        "colonials/army/formation.html",
        f"post-{post}",
        army=army.id,
        post=post,
        title=POSTS[post],
        points=points_of(stats, members),
        faults=tuple(each.text for each in faults if (each.post, each.number) == (post, None)),
        lines=tuple(_line(stats, army, each, faults, open_line) for each in members),
        types=view.recall(type_choices),
    )


def _line(
    stats: Stats, army: Army, element: Element, faults: Sequence[Fault], open_line: str
) -> Panel:
    key = f"line-{element.number}"
    build = element.built.name if element.is_vehicle else element.experience.capitalize()
    is_usual = (
        element.design == "standard" if element.is_vehicle else element.experience == "regular"
    )
    return Panel(
        "colonials/army/line.html",
        key,
        army=army.id,
        number=element.number,
        title=element.title(stats),
        build="" if is_usual else build,
        profile=_profile(stats, element),
        arms=_arms(stats, element),
        points=element.cost(stats),
        faults=tuple(each.text for each in faults if each.number == element.number),
        forms=tuple(_forms(stats, army, element)) if key == open_line else (),
    )


def _profile(stats: Stats, element: Element) -> str:
    row, gain = stats.row(element.type), element.built if element.is_vehicle else Design("", ())
    return (
        f"Speed {row.speed + gain.speed}, armor {row.armor + gain.armor}, "
        f"toughness {row.toughness + gain.toughness}"
    )


def _arms(stats: Stats, element: Element) -> str:
    kits = Counter(_describe(stats, kit) for kit in element.kits)
    return ", ".join(kit if count == 1 else f"{count} × {kit}" for kit, count in kits.items())


def _describe(stats: Stats, kit: Kit) -> str:
    return " + ".join(stats.weapons[weapon].name for weapon in kit.weapons) or "Unarmed"


def _forms(stats: Stats, army: Army, element: Element) -> Iterator[Panel]:
    designs = DESIGNS.get(element.type, {})
    names = ["post", "design"] if len(designs) > 1 else ["post"]
    if not element.is_vehicle and element.type not in HEROES:
        names.append("experience")
    choices = {
        "post": POST_CHOICES,
        "design": tuple(Choice(value=key, label=each.name) for key, each in designs.items()),
    }
    edit = EditElement(army=army.id, element=element.number, changes={})
    yield form(f"element-{element.number}", element, edit, names, choices)
    for index in range(len(element.kits)):
        yield _kit_form(stats, army, element, index)


def _kit_form(stats: Stats, army: Army, element: Element, index: int) -> Panel:
    kit, id = element.kits[index], f"kit-{element.number}-{index}"
    if element.is_vehicle:
        slot = element.built.slots[index]
        title, names, sizes = f"{slot.name}, {slot.arc}", ["weapon"], [slot.size]
    else:
        title = f"Soldier {index + 1}" if element.is_team else "Weapons"
        sizes = ["hand", "light", "medium", "heavy"]
        has_a_hand_free = kit.second or SIZE_OF.get(kit.weapon or "") == "hand"
        names = ["weapon", "second", "grenade"] if has_a_hand_free else ["weapon", "grenade"]
    choices = {"weapon": _weapons(stats, sizes), "second": _weapons(stats, ["hand"])}
    edit = EditKit(army=army.id, element=element.number, kit=index, changes={})
    fields = form(f"{id}-fields", kit, edit, names, choices)
    return Panel("colonials/army/kit.html", id, title=title, fields=fields)


def _weapons(stats: Stats, sizes: Sequence[Size]) -> tuple[Choice, ...]:
    rows = ((size, stats.weapons[id]) for size in sizes for id in OF_SIZE[size])
    return tuple(
        Choice(value=row.id, label=f"{row.name} ({size}, {row.cost})") for size, row in rows
    )
