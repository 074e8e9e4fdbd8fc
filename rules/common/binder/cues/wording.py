"""A step or a trigger as a plain sentence."""

import re
from collections.abc import Iterator

from pydantic import JsonValue

from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.game import By, Phrase, occasions_of, phrases_of
from rules.common.binder.cues.names import Word, word_for
from rules.common.binder.cues.stand_ins import id_fields, text_fields
from rules.common.binder.markup import spoken
from rules.common.binder.plain_text import plain
from rules.common.ids import is_an_id
from rules.common.wording import counted, sentence_case, spaced
from rules.engine import Command, Json, Refusal, System, View

FIELD = re.compile(r"\{(\w+)(?:([|:])([^}]*))?\}")
CLAUSE = re.compile(r"\[([^\]]*)\]")
LONGEST_OPENING = 120
MOST_LISTED = 6


def step_in_words(view: View, cue: Cue, step: Json) -> tuple[Word, ...]:
    try:
        command = System.of(view).parse(step)
    except Refusal:
        return (sentence_case(str(step.get("type", "Nothing"))[:40]),)
    first, *rest = (word for word in _Sentence(view, cue, command).words() if word)
    return (first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest)


def trigger_in_words(view: View, cue: Cue) -> tuple[Word, ...]:
    occasion = occasions_of(System.of(view)).get(cue.trigger.on) if cue.trigger else None
    if not (cue.trigger and occasion):
        return ()
    which = cue.trigger.which
    if not (which and occasion.which):
        return (occasion.label,)
    word: Word = which
    if any(each.id == which for each in cue.names):
        word = word_for(view, cue, {}, which)
    else:
        word = next((c.label for c in occasion.which(view).choices if c.value == which), which)
    before, _, after = occasion.wording.partition("{which}")
    return (before, word, after)


def opening_words(text: str) -> str:
    """As they are read out, on one line."""
    line = plain(spoken(text))
    return line if len(line) <= LONGEST_OPENING else f"{line[:LONGEST_OPENING].rsplit(' ', 1)[0]}…"


class _Sentence:
    def __init__(self, view: View, cue: Cue, command: Command) -> None:
        self.view, self.cue, self.kind = view, cue, type(command)
        self.step = command.as_json()
        changed = command.model_dump(mode="json", exclude_defaults=True)
        self.unsaid = [name for name, value in changed.items() if value not in (None, "", [])]

    def words(self) -> Iterator[Word]:
        phrase = phrases_of(System.of(self.view)).get(str(self.step["type"]))
        yield from self._filled(self._chosen(phrase) or self._plain_phrase())
        for place, name in enumerate(self.unsaid):
            yield ", " if place else " ("
            yield from self._labelled(name, self.step[name], name)
        yield ")" if self.unsaid else ""

    def _chosen(self, phrase: Phrase | None) -> str | None:
        while isinstance(phrase, By):
            field, phrase = phrase.field, phrase.phrases.get(self.step.get(phrase.field))
            if phrase:
                self._say(field)
        return phrase

    def _plain_phrase(self) -> str:
        """Such as "Roll armor: Ruth", from the command's type and the first thing that it names."""
        named = (name for name in self.unsaid if isinstance(self.step[name], str))
        subject = next((name for name in named if name in id_fields(self.kind)), None)
        return sentence_case(str(self.step["type"])) + (f": {{{subject}}}" if subject else "")

    def _filled(self, phrase: str) -> Iterator[Word]:
        def if_set(clause: re.Match[str]) -> str:
            is_set = all(self.step.get(name) for name, _, _ in FIELD.findall(clause[1]))
            return clause[1] if is_set else ""

        phrase, end = CLAUSE.sub(if_set, phrase), 0
        for found in FIELD.finditer(phrase):
            (name, mark, words), value = found.groups(""), self.step.get(found[1])
            self._say(name)
            yield phrase[end : found.start()]
            if mark == ":" and isinstance(value, int):
                yield counted(value, words)
            else:
                yield from (words,) if value in (None, "", []) else self._value(value, name)
            end = found.end()
        yield phrase[end:]

    def _say(self, name: str) -> None:
        self.unsaid = [each for each in self.unsaid if each != name]

    def _labelled(self, label: str, value: JsonValue, field: str) -> Iterator[Word]:
        if isinstance(value, bool):
            yield spaced(label) if value else f"not {spaced(label)}"
            return
        yield "" if isinstance(value, dict) else f"{spaced(label)} "
        yield from self._value(value, field)

    def _value(self, value: JsonValue, field: str) -> Iterator[Word]:
        if isinstance(value, dict):
            for place, name in enumerate(sorted(value)[:MOST_LISTED]):
                yield ", " if place else ""
                yield from self._labelled(name, value[name], field)
            yield " and more" if len(value) > MOST_LISTED else ""
        elif isinstance(value, list):
            yield from self._list(value, field)
        elif not isinstance(value, str):
            yield "none" if value is None else str(value).removesuffix(".0")
        elif field in text_fields(self.kind) or not is_an_id(value):
            yield f"“{opening_words(value)}”"
        elif field in id_fields(self.kind):
            yield word_for(self.view, self.cue, self.step, value)
        else:
            yield spaced(value)

    def _list(self, values: list[JsonValue], field: str) -> Iterator[Word]:
        last = " and " if all(isinstance(each, str) for each in values) else ", "
        for place, value in enumerate(values[:MOST_LISTED]):
            yield "" if not place else last if place == len(values) - 1 else ", "
            yield from self._value(value, field)
        yield f" and {len(values) - MOST_LISTED} more" if len(values) > MOST_LISTED else ""
