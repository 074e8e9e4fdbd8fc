"""What a step can be: the offers of play, as they would stand after the steps before it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from rules.boards.zones.plan import Between
from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.game import CueRules
from rules.common.binder.cues.names import label_for, own_name, plainly, word_for
from rules.common.binder.cues.stand_ins import (
    ids_in,
    owner_of,
    real_id,
    stand_in_for,
    with_step_ids,
)
from rules.common.binder.cues.steps import as_sent, may_prepare, rehearse
from rules.common.characters.character import Character, by_name
from rules.common.contacts import BaseContact
from rules.common.folding import folded
from rules.common.needs import fits_a_dialog
from rules.common.reveal_warnings import DUMMY_ID
from rules.common.tables.table import RuleTable
from rules.common.tokens import BasePlaceToken, BaseToken
from rules.engine import (
    Choice,
    Entity,
    Json,
    Need,
    Offer,
    Refusal,
    Surroundings,
    System,
    View,
    World,
    check_command,
    proposals,
    resolve,
    view_of,
)

FOR_SEATS = ("seats", "to")
TRIED_OF_A_KIND = 30


class Picker:
    """Every offer that it gives names things by their stand-ins, and so can be a step as it is."""

    def __init__(
        self, view: View, world: World, outside: Surroundings, cue: Cue, number: int
    ) -> None:
        self.cue, self.system = cue, System.of(view)
        self.play, self.made, _, _ = rehearse(view, world, outside, cue, number - 1)
        self.view = self.play.view(view.seat)

    def usual(self) -> list[Offer]:
        """First reading aloud, then what is particular to the game. Any refused are last."""
        declared = self.system.declared(CueRules)
        usual = [offer for rules in declared for offer in rules.usual_steps(self.view)]
        usual.sort(key=lambda offer: (bool(offer.refusal), offer.command.type != "say"))
        return list(self._as_steps(self.view, usual))

    def about(self, subject: str) -> list[Offer]:
        """With no subject, the offers in general. Those that cannot be done yet say why."""
        thing = self.thing(subject) if subject else None
        steps = [*self._as_steps(self.view, proposals(self.view, thing))]
        if isinstance(thing, Character):
            steps = [*self._for_the_token_of(thing), *steps]
        return [self._checked(offer) for offer in dict.fromkeys(steps)]

    def thing(self, subject: str) -> Entity:
        return self.view.anything(real_id(self.view, self.made, subject))

    def kinds(self) -> list[str]:
        """The kinds of thing that have offers. A character stands for its token too."""
        kinds = (kind for kind in self.system.lenses if kind != "seat")
        tried = {kind: islice(self.view.by_id(kind).values(), TRIED_OF_A_KIND) for kind in kinds}
        return [kind for kind, things in tried.items() if any(map(self._is_a_subject, things))]

    def subjects(self, kind: str, typed: str) -> Iterator[Choice]:
        things = self.view.by_id(kind).values() if kind in self.system.lenses else ()
        named = ((label_for(self.view, thing), thing) for thing in things)
        for name, thing in sorted(named, key=lambda pair: (folded(pair[0]), pair[1].id)):
            if folded(typed.strip()) in folded(name) and self._is_a_subject(thing):
                yield Choice(value=stand_in_for(self.view, self.made, thing.id), label=name)

    def to_change(self, step: Json) -> Offer | None:
        """An offer whose needs are fields of this step, with the step's own values among them."""
        try:
            step = self.system.parse(step).as_json()
        except Refusal:
            return None
        best = None
        for offer in (each for each in self._bearing_on(step) if _is_a_form_for(each, step)):
            if best is None or _differences(offer, step) < _differences(best, step):
                best = offer
            if not _differences(best, step):
                break
        return best and replace(best, needs=tuple(self._holding(need, step) for need in best.needs))

    def _bearing_on(self, step: Json) -> Iterator[Offer]:
        yield from self.usual()
        for subject in (*dict.fromkeys(map(owner_of, ids_in(self.system, step))), ""):
            with suppress(Refusal):
                yield from self.about(subject)

    def _is_a_subject(self, thing: Entity) -> bool:
        if isinstance(thing, BaseToken | BaseContact | RuleTable):
            return False
        is_one_of_many = len(self.view.by_id(thing.kind)) > 1
        if is_one_of_many and not (own_name(thing) or isinstance(thing, Between)):
            return False  # A list could not tell it from the rest.
        return any(map(self._can_be_a_step, proposals(self.view, thing)))

    def _can_be_a_step(self, offer: Offer) -> bool:
        return (
            offer.command.type in self.system.commands
            and may_prepare(self.view.seat, offer.command)
            and fits_a_dialog(offer)
        )

    def _for_the_token_of(self, character: Character) -> Iterable[Offer]:
        """If it has none, another cue may yet put it on the map. So that is tried out."""
        if token := BaseToken.of(self.view, character.id):
            return self._as_steps(self.view, proposals(self.view, token))
        for offer in proposals(self.view, character):
            if isinstance(offer.command, BasePlaceToken) and self.view.seat.sees_all:
                with suppress(Refusal):
                    return self._once_placed(offer.command)
        return ()

    def _once_placed(self, placing: BasePlaceToken) -> list[Offer]:
        seat = self.view.seat
        world = resolve(self.system, self.play.world, seat, placing, self.play.outside).world
        view = view_of(self.system, world, seat)
        offers = self._as_steps(view, proposals(view, BaseToken.of(view, placing.character)))
        # The rest are about the place where it happens to have been tried.
        own = {f"token-of-{stand_in_for(view, self.made, placing.character)}"}
        return [offer for offer in offers if set(ids_in(self.system, _fixed(offer))) == own]

    def _as_steps(self, view: View, offers: Iterable[Offer]) -> Iterator[Offer]:
        def lasting(id: str) -> str:
            return stand_in_for(view, self.made, id)

        for offer in filter(self._can_be_a_step, offers):
            step = with_step_ids(self.system, offer.command.as_json(), lasting)
            if any(id.startswith(DUMMY_ID) for id in ids_in(self.system, step)):
                continue  # Part of something new, such as a piece of gear, has no stand-in.
            needs = (
                need.but(choices=[*(c.but(value=lasting(c.value)) for c in need.choices)])
                for need in offer.needs
            )
            command = self.system.parse(step)
            yield replace(offer, command=command, needs=tuple(map(self._for_later, needs)))

    def _for_later(self, need: Need) -> Need:
        """A character that is still free will have a player by then."""
        if need.type != "choices" or need.field not in FOR_SEATS:
            return need
        free = (each for each in by_name(self.view) if not (each.npc or each.seat))
        ids = {stand_in_for(self.view, self.made, each.id): each.name for each in free}
        later = (Choice(value=f"player-of-{id}", label=f"{n}'s player") for id, n in ids.items())
        return need.but(choices=(*need.choices, *later))

    def _checked(self, offer: Offer) -> Offer:
        try:
            check_command(self.view, as_sent(self.view, offer.command.as_json(), self.made))
        except Refusal as refusal:
            return replace(offer, refusal=str(refusal))
        return offer

    def _holding(self, need: Need, step: Json) -> Need:
        """Otherwise the form would swap what is no longer a choice for the first that is."""
        if need.type not in ("choice", "choices"):
            return need
        value, known = step.get(need.field), {choice.value for choice in need.choices}
        held = [str(each) for each in (value if isinstance(value, list) else [value]) if each]
        others = (
            Choice(value=id, label=plainly([word_for(self.view, self.cue, step, id)]))
            for id in held
            if id not in known
        )
        return need.but(choices=(*others, *need.choices))


def _fixed(offer: Offer) -> Json:
    chosen = {need.field for need in offer.needs}
    return {name: value for name, value in offer.command.as_json().items() if name not in chosen}


def _is_a_form_for(offer: Offer, step: Json) -> bool:
    """It must be about the same sort of thing: a map's lights are not a zone's."""
    is_alike = offer.command.type == step["type"] and offer.command.as_json().keys() <= step.keys()
    return is_alike and bool(offer.needs)


def _differences(offer: Offer, step: Json) -> int:
    return sum(step.get(name) != value for name, value in _fixed(offer).items())
