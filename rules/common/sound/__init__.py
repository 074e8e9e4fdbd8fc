"""The GM's sound board. The sounds of play itself need no part: an event carries its `sound`."""

from rules.common.limits import Limit
from rules.common.sound import loops, playing, recordings, speaker
from rules.engine import Part, in_the_open

SOUND = Part(
    kinds=(recordings.Recording, loops.Loop, speaker.SoundOptions),
    commands=(
        *(playing.PlaySound, loops.StartLoop, loops.StopLoop, speaker.SetSoundOptions),
        *(recordings.AddRecording, recordings.EditRecording, loops.DeleteRecording),
    ),
    lenses={
        recordings.Recording: recordings.shown_recordings,
        loops.Loop: loops.heard_loops,
        speaker.SoundOptions: in_the_open(speaker.SoundOptions),
    },
    offers=(
        *(playing.effect_offers, loops.loop_offers),
        *(recordings.recording_offers, speaker.speaker_offers),
    ),
    upkeep=(
        loops.narrow_loops,
        Limit(recordings.Recording, "uploaded sounds", recordings.MOST_RECORDINGS),
        Limit(loops.Loop, "loops playing at once", loops.MOST_LOOPS),
    ),
)
