"""What follows by itself from any command."""

from rules.engine import Play, consequence, review_prompts
from rules.squad.fight import positions, wounds
from rules.squad.missions import memorial
from rules.squad.moves import overwatch

CONSEQUENCES = (
    wounds.overcome_at_zero,
    positions.drop_abandoned,
    overwatch.keep_watch,
    memorial.keep_the_memorial,
    review_prompts,
)


@consequence
def follow_through(play: Play) -> None:
    """Let consequences run until none is left."""
    settled = None
    while play.world is not settled:
        settled = play.world
        for step in CONSEQUENCES:
            step(play)
