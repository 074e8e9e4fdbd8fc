"""The one check that every command passes, whether it is sent or only offered."""

from rules.dice.cup import DiceError
from rules.engine.command import Command
from rules.engine.options import Options
from rules.engine.refusals import NotAllowed, Refusal, plain_errors
from rules.engine.view import View


def check_command(view: View, command: Command) -> None:
    """Raise a refusal unless this seat may give this command now."""
    if view.seat.is_spectator and not command.is_talk:
        raise NotAllowed("Spectators can watch and talk, but not play.")
    if command.faces_by_hand is not None and not view.the(Options).hand_dice:
        raise Refusal("This table does not allow hand-entered dice.")
    try:
        with plain_errors():
            command.check(view)
    except DiceError as error:
        raise Refusal(str(error)) from error
