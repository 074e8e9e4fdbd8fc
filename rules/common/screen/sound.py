"""The line that says what is playing, and the GM's sound board."""

from rules.common.screen.forms import form
from rules.common.seats import names_of, player_choices
from rules.common.sound.built_in import AMBIENCES, EFFECTS
from rules.common.sound.loops import Loop
from rules.common.sound.recordings import EDITABLE, EditRecording, Recording
from rules.common.sound.speaker import sound_options
from rules.engine import Choice, Panel, System, View


def playing(view: View, archived: bool, display_plays: bool = False) -> Panel:
    """Until a display can play, every device does, so that the option never silences a table."""
    if archived:  # Nobody could stop a loop there.
        return Panel("sound/playing.html", "playing")
    heard = (
        loop
        for loop in view.all(Loop)
        if loop.everyone or not view.seat.is_gm or view.seat.id in loop.seats
    )
    return Panel(
        "sound/playing.html",
        "playing",
        loops=tuple((each.source, each.caption, each.everyone, each.long) for each in heard),
        elsewhere=display_plays and sound_options(view).display_only,
    )


def board(view: View, has_display: bool, display_plays: bool) -> Panel:
    if not view.seat.is_gm or Loop not in System.of(view).kinds:
        return Panel("sound/board.html", "sound-board")
    recordings = sorted(view.all(Recording), key=lambda each: each.name.casefold())
    return Panel(
        "sound/board.html",
        "sound-board",
        loops=tuple(
            (
                loop.id,
                loop.sound(view).name,
                names_of(view, loop.seats) if loop.seats else "everyone",
            )
            for loop in view.all(Loop)
        ),
        hearers=(*player_choices(view), Choice(value=view.seat.id, label="Yourself")),
        effects=tuple(EFFECTS.values()),
        ambiences=tuple(AMBIENCES.values()),
        recordings=tuple(map(_recording, recordings)),
        display_only=sound_options(view).display_only,
        has_display=has_display,
        display_plays=display_plays,
    )


def _recording(recording: Recording) -> Panel:
    minutes, seconds = divmod(max(1, round(recording.seconds)), 60)
    edit = EditRecording(recording=recording.id, changes={})
    return Panel(
        "sound/recording.html",
        f"recording-{recording.id}",
        recording=recording,
        length=f"{minutes}:{seconds:02}",
        form=form(f"edit-{recording.id}", recording, edit, EDITABLE),
    )
