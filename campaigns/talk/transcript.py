"""All of the log that one seat may read, as one file."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join

from campaigns.live.cards import who_hears
from campaigns.play import log
from campaigns.play.state import CampaignState
from campaigns.web.prose import prose
from rules.common.talk.amending import AMENDMENT
from rules.common.talk.inline_rolls import with_first_words
from rules.engine import MOST_DICE_SHOWN, Entry, Event, Post, Roll, Seat


class Line(NamedTuple):
    at: datetime
    speaker: str
    """Empty for what the game itself tells."""
    text: str
    remarks: str
    totals: dict[int, int]


def as_html(state: CampaignState, seat: Seat) -> str:
    body = format_html_join("\n", "{}", ((_html(line),) for line in _lines(state, seat)))
    context = {"name": state.name, "game": state.system.title, "reader": seat.name, "body": body}
    return render_to_string("talk/transcript.html", context)


def as_markdown(state: CampaignState, seat: Seat) -> str:
    head = f"# {_plain(state.name)}\n\n{state.system.title}, as {_plain(seat.name)} saw it."
    return "\n\n".join((f"{head} Times are UTC.", *map(_markdown, _lines(state, seat)))) + "\n"


def _lines(state: CampaignState, seat: Seat) -> Iterator[Line]:
    for entry in log.since(state, 0):
        for event, first_words in with_first_words(entry.events_for(seat)):
            if event.kind != AMENDMENT:
                yield _line(state, entry, event, first_words)


def _line(state: CampaignState, entry: Entry, event: Event, first_words: str) -> Line:
    post, speaker = event.post or Post(), ""
    if event.kind == "say":
        sender = state.names.get(entry.seat or "", "")
        speaker = f"{post.speaker} ({sender})" if post.speaker else sender
    remarks = (
        _faces(event.roll) if event.roll else "",
        who_hears(state, event),
        f"before the edit: “{first_words}”" if first_words else "",
        "removed by the GM" if post.removed else "" if post.state == "sent" else post.state,
        "undone" if entry.undone else "",
    )
    remark = "; ".join(filter(None, remarks))
    return Line(entry.at, speaker, event.text(state.names), remark, post.totals)


def _faces(roll: Roll) -> str:
    dice = roll.dice[:MOST_DICE_SHOWN]
    faces = [("({})" if die.reading == "dropped" else "{}").format(die.value) for die in dice]
    if roll.is_large:
        faces.append(f"and {len(roll.dice) - len(dice):,} more")
    return f"dice {' '.join(faces)}{', by hand' if roll.by_hand else ''}" if dice else ""


def _html(line: Line) -> str:
    remarks = format_html(" <small>({})</small>", line.remarks) if line.remarks else ""
    if not line.speaker:
        return format_html('<p class="told">{}{}</p>', line.text, remarks)
    return format_html(
        "<article><p><b>{}</b> <small>{}</small>{}</p>{}</article>",
        *(line.speaker, f"{line.at:%Y-%m-%d %H:%M}", remarks, prose(line.text, line.totals)),
    )


def _markdown(line: Line) -> str:
    remarks = f" ({_plain(line.remarks)})" if line.remarks else ""
    if not line.speaker:
        return f"· {_plain(line.text)}{remarks}"
    # Another reader may allow what ours does not, so a post keeps its emphasis and loses its tags,
    # links and pictures.
    words = re.sub(r"([\\<\[&])", r"\\\1", line.text)
    quoted = "".join(f"\n> {each}  " for each in words.splitlines())
    return f"**{_plain(line.speaker)}** · {line.at:%Y-%m-%d %H:%M}{remarks}{quoted}"


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_<\[&~|#])", r"\\\1", " ".join(text.split()))
