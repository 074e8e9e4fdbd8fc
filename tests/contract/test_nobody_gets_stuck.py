from rules.engine import World, from_stored, to_stored, view_of

from ..rules.game import Game
from .random_play import RandomPlay, open_offers


def test_random_play_is_accepted_and_someone_can_always_act(system, seed):
    game, player = Game(system, starter=True, seed=seed), RandomPlay(seed)
    for _ in range(100):
        views = [person.view for person in game.people]
        assert any(not offer.command.is_talk for view in views for offer in open_offers(view))
        index, command = player.choose(views)
        game.resolve(game.people[index].seat, game.system.parse(command))

        for change in game.log[-1].changes:
            assert from_stored(game.system, to_stored(change.entity)) == change.entity
        ids = {entity.id for entity in game.world}
        assert {id for entity in game.world for _, id in entity.references()} <= ids
        # What was remembered from earlier worlds must be what a fresh start works out.
        afresh = view_of(game.system, World(game.world), game.ines.seat)
        assert list(afresh) == list(game.ines.view)
