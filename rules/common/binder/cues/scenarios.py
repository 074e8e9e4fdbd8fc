"""Making the cues ready for another group, in a copy of the campaign that has no players."""

from rules.common.binder.cues.cue import Cue
from rules.common.binder.cues.names import with_names
from rules.common.binder.cues.running import stop_asking
from rules.common.binder.cues.stand_ins import with_step_ids
from rules.common.characters.character import Character
from rules.engine import Play, System


def reset_cues(play: Play) -> None:
    """Call it before the guests are removed. What was for a seat is now for its character's."""
    played = sorted(play.world.all(Character), key=lambda each: not each.is_dead)
    heirs = {each.seat: f"player-of-{each.id}" for each in played if each.seat != play.seat.id}
    for cue in play.world.all(Cue):
        steps = [with_step_ids(System.of(play), s, lambda id: heirs.get(id, id)) for s in cue.steps]
        fresh = cue.but(steps=steps).as_new()
        play.put(with_names(play.view(play.seat), fresh))
        stop_asking(play, cue)
