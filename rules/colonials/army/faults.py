"""The army rules. A list may break them, and gets a fault for each rule that it breaks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.colonials.army.lists import HEROES, POSTS, SQUADS, Element, Elements, Kit, Post
from rules.colonials.tables.soldiers import RANGERS
from rules.colonials.tables.stats import Stats
from rules.colonials.tables.weapons import SIZE_OF
from rules.common.wording import counted

TEAMS_IN_A_SQUAD = 3
SQUAD_ALLOWANCES = {"Sergeant": 2, "Medic": 1, "Mechanic": 1, "Hero": 1, "vehicle": 4}
HAND_WEAPONS = 2


class Fault(NamedTuple):
    text: str
    post: Post
    number: int | None = None
    """The line at fault, or None if the formation lacks something."""


def faults_of(stats: Stats, elements: Elements, *, mixed_guderians: bool) -> tuple[Fault, ...]:
    posts = {post: [each for each in elements if each.post == post] for post in POSTS}
    squads = [post for post in SQUADS if posts[post] or posts["platoon"]] or [SQUADS[0]]
    return (
        *(fault for post in squads for fault in _squad(post, posts[post])),
        *(_platoon(posts["platoon"], elements) if posts["platoon"] else ()),
        *_unattached(posts["unattached"]),
        *(fault for members in posts.values() for fault in _kettenkrads(members)),
        *_heroes(stats, elements),
        *(() if mixed_guderians else _guderians(elements)),
        *(
            _at(each, text)
            for each in elements
            for text in dict.fromkeys(_weapon_faults(stats, each))
        ),
    )


def _at(element: Element, text: str) -> Fault:
    return Fault(text, element.post, element.number)


def _of_type(elements: Sequence[Element], type: str) -> list[Element]:
    return [each for each in elements if each.type == type]


def _squad(post: Post, members: Sequence[Element]) -> Iterator[Fault]:
    teams = [each for each in members if each.is_team]
    size = f"A squad has exactly {TEAMS_IN_A_SQUAD} fire teams; this one has {len(teams)}."
    if len(teams) < TEAMS_IN_A_SQUAD:
        yield Fault(size, post)
    yield from (_at(team, size) for team in teams[TEAMS_IN_A_SQUAD:])
    if not _of_type(members, "sergeant"):
        yield Fault("A squad needs at least 1 Sergeant.", post)
    if not _of_type(teams, "trooper"):
        yield Fault("A squad needs at least 1 Trooper team.", post)
    for type in ("ranger", "seal", "paratroop"):
        for extra in _of_type(teams, type)[1:]:
            yield _at(extra, f"A squad can have only 1 {type.capitalize()} team.")
    for type in ("gunner", "lieutenant"):
        for each in _of_type(members, type):
            yield _at(each, f"{type.capitalize()}s serve in a platoon, never in a squad.")
    taken: Counter[str] = Counter()
    for each in members:
        role = (
            "vehicle" if each.is_vehicle else "Hero" if each.type in HEROES else each.type.title()
        )
        taken[role] += 1
        if taken[role] > (most := SQUAD_ALLOWANCES.get(role, len(members))):
            yield _at(each, f"A squad can have at most {counted(most, role)}.")


def _platoon(members: Sequence[Element], army: Elements) -> Iterator[Fault]:
    in_squads = [each for each in army if each.post in SQUADS]
    for type in ("ranger", "seal", "paratroop"):
        if not _of_type(in_squads, type):
            yield Fault(f"A platoon's squads need at least 1 {type.capitalize()} team.", "platoon")
    for type, name in (("gunner", "Gunner team"), ("lieutenant", "Lieutenant")):
        if not _of_type(members, type):
            yield Fault(f"A platoon needs 1 {name}.", "platoon")
        for extra in _of_type(members, type)[1:]:
            yield _at(extra, f"A platoon has only 1 {name}.")
    if not _of_type(members, "sergeant"):
        yield Fault("A platoon needs 1 Sergeant of its own, beside those of its squads.", "platoon")
    for extra in _of_type(members, "sergeant")[1:]:
        yield _at(extra, "A platoon has 1 Sergeant of its own. Any more go unattached.")
    for team in members:
        if team.is_team and team.type != "gunner":
            yield _at(team, "Apart from its Gunners, a platoon's teams belong in its 3 squads.")


def _unattached(members: Sequence[Element]) -> Iterator[Fault]:
    for each in members:
        if each.type != "sergeant":
            yield _at(each, "Only extra Sergeants go unattached.")


def _kettenkrads(members: Sequence[Element]) -> Iterator[Fault]:
    both = _of_type(members, "kettenkrad")
    left, right = ([each for each in both if each.design == hand] for hand in ("left", "right"))
    for odd in (*left[len(right) :], *right[len(left) :]):
        count = f"{len(left)} left-hand and {len(right)} right-hand"
        yield _at(odd, f"Kettenkrads come in pairs, and this formation has {count}.")


def _heroes(stats: Stats, army: Elements) -> Iterator[Fault]:
    for hero in HEROES:
        for double in _of_type(army, hero)[1:]:
            yield _at(double, f"There is only 1 {double.title(stats)}.")


def _guderians(army: Elements) -> Iterator[Fault]:
    tanks = _of_type(army, "guderian")
    for tank in tanks:
        if tank.design != tanks[0].design:
            yield _at(tank, f"An army's Guderians share 1 variation, here {tanks[0].design}.")


def _weapon_faults(stats: Stats, element: Element) -> Iterator[str]:
    if element.is_vehicle:
        for slot, kit in zip(element.built.slots, element.kits, strict=True):
            if SIZE_OF[kit.weapons[0]] != slot.size:
                yield f"The {slot.name.lower()} takes a {slot.size} weapon."
        return
    carried = [weapon for kit in element.kits for weapon in kit.weapons]
    for kit in element.kits:
        yield from _load_faults(kit)
        yield from _training_faults(stats, element.type, kit)
    if element.type == "trooper" and "gauss-rifle" not in carried:
        yield "A Trooper team needs at least 1 Gauss Rifle."
    if element.type in ("seal", "edson") and "medium" not in map(SIZE_OF.get, carried):
        yield f"{'A Seal team' if element.is_team else 'Edson'} needs at least 1 medium weapon."


def _load_faults(kit: Kit) -> Iterator[str]:
    held = [weapon for weapon in kit.weapons if weapon != "hand-grenade"]
    if len(held) > 1 and any(SIZE_OF[weapon] != "hand" for weapon in held):
        yield f"A soldier carries 1 main weapon, or up to {HAND_WEAPONS} hand weapons."
    if kit.weapons.count("hand-grenade") > 1:
        yield "A soldier carries at most 1 grenade."


def _training_faults(stats: Stats, type: str, kit: Kit) -> Iterator[str]:
    if type == "gunner" and "heavy" not in map(SIZE_OF.get, kit.weapons):
        yield "Each Gunner carries 1 heavy weapon."
    for weapon in kit.weapons:
        name, size = stats.weapons[weapon].name, SIZE_OF[weapon]
        if type == "medic":
            yield "Medics are unarmed."
        elif weapon == "gauss-cannon":
            yield f"The {name} is for vehicles only."
        elif weapon == "monomol-sword" and type not in RANGERS:
            yield f"Only Rangers can use the {name}."
        elif size == "heavy" and type != "gunner":
            yield f"Only Gunners can carry a heavy weapon such as the {name}."
        elif size == "medium" and type == "mechanic":
            yield "Mechanics carry only hand and light weapons."
