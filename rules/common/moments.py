"""The moments that a game can ask for when it tells an event: a caption, or a title card."""

from rules.engine import EVERYONE, Audience, Moment, Play

LONGEST_ON_A_CARD = 400


def caption(heading: str, text: str = "", *, to: Audience = EVERYONE) -> Moment:
    """With no `text`, it repeats the event's own words."""
    return Moment(kind="caption", heading=heading, text=text, to=to)


def hurt_caption(players: Audience, text: str = "") -> Moment:
    return caption("Hurt", text, to=players)


def title_card(heading: str, title: str, text: str = "") -> Moment:
    return Moment(kind="title", heading=heading, title=title, text=text)


def open_chapter(play: Play, news: str, heading: str, title: str, narration: str) -> None:
    """Tell `news` under a title card. Narration that is too long for it follows as a caption."""
    fits = len(narration) <= LONGEST_ON_A_CARD
    play.tell(news, tone="stress", moment=title_card(heading, title, narration if fits else ""))
    if narration:
        play.tell(narration, kind="say", moment=None if fits else caption(heading))
