"""What the contract tests need for the binder, in any game that has one.

Each module has `examples` and `keep_secrets`, as a game's dossier does.
"""

from . import cues, npcs, pages, parcels, tables

SUBJECTS = (npcs, cues, pages, parcels, tables)


def binder_examples(game):
    if "create_page" in game.system.commands:
        for subject in SUBJECTS:
            yield from subject.examples(game)


def keep_binder_secrets(cast, system, variant):
    if "create_page" in system.commands:
        for subject in SUBJECTS:
            subject.keep_secrets(cast, variant)
