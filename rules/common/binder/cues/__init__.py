"""Preparing cues, running them, and when they fall due."""

from rules.common.binder.cues import editing, running
from rules.common.binder.cues.common_steps import EVERYWHERE
from rules.common.binder.cues.cue import MOST_CUES, Cue
from rules.common.binder.cues.offers import cue_offers
from rules.common.binder.cues.triggers import DueCue, fall_due
from rules.common.limits import Limit
from rules.common.seats import gms_own
from rules.engine import Part, review_prompts

CUES = Part(
    kinds=(Cue, DueCue),
    commands=(
        *(running.RunCue, running.SkipCue, running.RearmCue),
        *(editing.CreateCue, editing.CopyCue, editing.EditCue, editing.MoveCue, editing.DeleteCue),
        *(editing.AddStep, editing.EditStep, editing.MoveStep, editing.RemoveStep),
        editing.SetTrigger,
    ),
    lenses={Cue: gms_own(Cue)},
    offers=(cue_offers,),
    # Withdrawing a question can finish a move, which a cue may be waiting for.
    upkeep=(Limit(Cue, "cues", MOST_CUES), review_prompts, fall_due),
    declares=(EVERYWHERE,),
)
