"""Preparing cues, running them, and when they fall due."""

from rules.common.binder.cues.cue import Cue
from rules.common.seats import gms_own
from rules.engine import Part

CUES = Part(kinds=(Cue,), lenses={Cue: gms_own(Cue)})
