"""The steps that run after every command."""

from rules.engine import Play, consequence, review_prompts
from rules.squad.fight import positions, wounds
from rules.squad.missions import memorial
from rules.squad.moves import overwatch

CONSEQUENCES = (
    wounds.fall_at_zero,
    positions.drop_lost_positions,
    overwatch.advance_overwatch,
    memorial.update_memorial,
    review_prompts,
)


@consequence
def run_consequences(play: Play) -> None:
    """Run the steps again and again, until they change nothing."""
    settled = None
    while play.world is not settled:
        settled = play.world
        for step in CONSEQUENCES:
            step(play)
