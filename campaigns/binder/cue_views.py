"""The dialogs for cues: picking a step, and the whole of a long list."""

from collections import Counter
from itertools import islice
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from pydantic import BaseModel, Field

from campaigns.live.visits import Visit, campaign_page
from campaigns.play.surroundings import surroundings
from campaigns.web.routes import read_query
from rules.common.binder.cues.cue import Cue, mark_of
from rules.common.binder.cues.editing import AddStep, EditStep
from rules.common.binder.cues.names import label_for
from rules.common.binder.cues.picking import Picker
from rules.common.binder.cues.stand_ins import text_fields
from rules.common.screen.binder.cues import listed_on
from rules.common.wording import sentence_case
from rules.engine import Json, Need, Offer, Refusal

Button = tuple[Offer, str, Offer]
"""An offer, the address of its form, and the command that makes it a step as it stands."""

MOST_SUBJECTS = 60
MOST_ALIKE = 2
LATER = "Not now, but perhaps by then"
KINDS = {
    "character": "A character",
    "unit": "A unit",
    "zone": "A zone",
    "border": "A door or wall",
    "link": "A ladder, lift or vent",
    "map": "A map",
    "handout": "A handout",
    "page": "A page",
    "random_table": "A random table",
    "sound_recording": "An uploaded sound",
    "sound_loop": "A loop that is playing",
    "countdown": "A countdown",
    "stage_scene": "The scene",
    "stage_showing": "What is on show",
}
"""In the order that they are listed. Any other kind follows, under its own name."""


class Picked(BaseModel):
    """How far the GM has got in the dialog."""

    number: int = Field(default=0, ge=0)
    """The step that is being changed or replaced, if any."""
    change: bool = False
    kind: str = ""
    q: str = Field(default="", max_length=80)
    about: str = ""
    """A subject, `TABLE` or `USUAL`."""
    offer: str = ""


TABLE, USUAL = "the-table", "the-usual"


@campaign_page
def all_cues(request: HttpRequest, visit: Visit) -> HttpResponse:
    """For a page that has more cues than it has room for cards."""
    view = visit.view
    view.require_gm("use cues")
    cues = [view.get(Cue, id) for id in listed_on(view, request.GET.get("page") or None)]
    return render(request, "binder/cues/all.html", {"cues": cues})


@campaign_page
def pick_step(request: HttpRequest, visit: Visit, cue: str) -> HttpResponse:
    dialog = StepDialog(visit, visit.view.get(Cue, cue), read_query(request.GET, Picked))
    template, context = dialog.contents()
    return render(request, f"binder/cues/{template}.html", context)


class StepDialog:
    """From the usual steps or a kind of subject, by way of a subject and its offers, to a form."""

    def __init__(self, visit: Visit, cue: Cue, picked: Picked) -> None:
        if picked.number > len(cue.steps):
            raise Refusal(f"Step {picked.number} is no longer there.")
        self.cue, self.picked = cue, picked
        number = picked.number or len(cue.steps) + 1
        state = visit.state
        outside = surroundings(state.id, state.system, state.names)
        self.picker = Picker(visit.view, state.world, outside, cue, number)

    def contents(self) -> tuple[str, dict[str, object]]:
        picked = self.picked
        if picked.change and picked.number:
            step = self.cue.steps[picked.number - 1]
            if offer := self.picker.to_change(step):
                return "step_form", self._form(offer, step)
        if picked.offer:
            for offer in self._offers(picked.about):
                if _key(offer) == picked.offer:
                    return "step_form", self._form(offer, None)
            raise Refusal("That cannot be done any more.")
        if picked.about:
            return "step_offers", self._offers_about(picked.about)
        if picked.kind:
            found = [*islice(self.picker.subjects(picked.kind, ""), 2)]
            if len(found) == 1:
                return "step_offers", self._offers_about(found[0].value)
            return "step_subjects", self._subjects()
        return "step_start", self._start()

    def _start(self) -> dict[str, object]:
        kinds = self.picker.kinds()
        labels = {kind: label for kind, label in KINDS.items() if kind in kinds}
        labels |= {kind: sentence_case(kind) for kind in kinds if kind not in KINDS}
        subjects = [("The table in general", self._url(about=TABLE))]
        subjects += [(label, self._url(kind=kind)) for kind, label in labels.items()]
        return {
            "title": f"Replace step {self.picked.number}" if self.picked.number else "Add a step",
            "usual": [
                (each, self._url(about=USUAL, offer=_key(each))) for each in self.picker.usual()
            ],
            "subjects": subjects,
        }

    def _subjects(self) -> dict[str, object]:
        kind, typed = self.picked.kind, self.picked.q
        found = list(islice(self.picker.subjects(kind, typed), MOST_SUBJECTS + 1))
        return {
            "title": KINDS.get(kind, sentence_case(kind)),
            "back": self._url(),
            "search": self._url(kind=kind) if typed or len(found) > MOST_SUBJECTS else "",
            "typed": typed,
            "subjects": [
                (capfirst(each.label), self._url(about=each.value))
                for each in found[:MOST_SUBJECTS]
            ],
        }

    def _offers_about(self, about: str) -> dict[str, object]:
        thing = None if about in (TABLE, USUAL) else self.picker.thing(about)
        name = label_for(self.picker.view, thing) if thing else "The table in general"
        buttons = [
            (each, self._url(about=about, offer=_key(each)), self._saving(each.command.as_json()))
            for each in self._offers(about)
        ]
        folded = _by_heading(buttons)
        has_fellows = thing and len([*islice(self.picker.subjects(thing.kind, ""), 2)]) > 1
        return {
            "title": capfirst(name),
            "back": self._url(kind=thing.kind if thing and has_fellows else ""),
            "buttons": folded.pop("", []),
            "folded": sorted(folded.items(), key=lambda group: group[0] == LATER),
        }

    def _form(self, offer: Offer, step: Json | None) -> dict[str, object]:
        """For a new step, or else to change this one."""
        example = offer.command.as_json()
        values = example if step is None else self.picker.system.parse(step).as_json()
        needs = (_left_open(need, values) for need in offer.needs)
        about = self.picked.about
        return {
            "title": offer.label.removesuffix("…"),
            "back": self._url(about="" if about == USUAL else about),
            "saving": self._saving(example if step is None else {}),
            "prefix": "changes." if self.picked.number else "step.",
            "needs": [(need, values.get(need.field, "")) for need in needs],
            "long_fields": [
                name for name, long in text_fields(type(offer.command)).items() if long
            ],
            "is_filled": step is not None,
            "number": self.picked.number,
            "refusal": offer.refusal if step is None else "",
        }

    def _offers(self, about: str) -> list[Offer]:
        if about == USUAL:
            return self.picker.usual()
        return self.picker.about("" if about == TABLE else about)

    def _saving(self, step: Json) -> Offer:
        if not (number := self.picked.number):
            return Offer("", AddStep(cue=self.cue.id, step=step))
        mark = mark_of(self.cue.steps[number - 1])
        return Offer("", EditStep(cue=self.cue.id, number=number, mark=mark, changes=step))

    def _url(self, **picked: str) -> str:
        query = {"number": self.picked.number, **picked}
        return f"cues/{self.cue.id}/step/?{urlencode({k: v for k, v in query.items() if v})}"


def _by_heading(buttons: list[Button]) -> dict[str, list[Button]]:
    """Many of one command, such as a roll for each skill, fold away under a heading."""
    offers = [offer for offer, _, _ in buttons]
    counts = Counter(each.command.type for each in offers if not (each.asks or each.refusal))
    groups: dict[str, list[Button]] = {}
    for offer, button in zip(offers, buttons, strict=True):
        is_one_of_many = not offer.asks and counts[offer.command.type] > MOST_ALIKE
        heading = sentence_case(offer.command.type) if is_one_of_many else ""
        groups.setdefault(LATER if offer.refusal else heading, []).append(button)
    return groups


def _left_open(need: Need, values: Json) -> Need:
    """Who "the usual" are is settled when the cue runs, since by then they may be others."""
    if need.usual and need.field not in values:
        return need.but(optional=True, label=f"{need.label}, if not the usual")
    return need


def _key(offer: Offer) -> str:
    return mark_of({"label": offer.label, "command": offer.command.as_json()})
