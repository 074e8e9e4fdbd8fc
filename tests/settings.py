"""The contract tests' settings, with the released toy game laid beside the real ones."""

from pathlib import Path

import rules
from tests.contract.settings import *  # noqa: F403
from tests.contract.settings import TEMPLATES

# This is all it takes to add a built-in game: its folder under `rules`, and a folder of templates.
TOY = Path(__file__).parent / "promises" / "released_game"
rules.__path__.append(str(TOY / "games"))
TEMPLATES[0]["DIRS"].append(TOY / "templates")
