import random
import re
from datetime import UTC, datetime

from campaigns.models import Campaign, Host
from campaigns.play import cache, store
from tests.cast import Cast
from tests.contract.dossiers import dossier
from tests.contract.random_play import RandomPlay

STEPS = 25


def test_two_worlds_that_differ_in_secrets_look_the_same(
    system, seed, wire, server_luck, monkeypatch
):
    monkeypatch.setattr(store.timezone, "now", lambda: datetime(2026, 1, 1, tzinfo=UTC))
    one, other = (list(experience(system, seed, variant, wire, server_luck)) for variant in (0, 1))
    assert min(len(one), len(other)) > 1
    for mine, theirs in zip(one, other, strict=False):
        assert mine == theirs


def experience(system, seed, variant, wire, luck):
    """All that Ines is sent as she plays, up to the command that finds the secret out."""
    luck.seed(seed)
    cast, player = Cast(system), RandomPlay(seed)
    ines = cast.ines
    sockets = [wire.open(ines), wire.open(ines, "")]
    dossier(system).keep_secrets(cast, variant)
    for step in range(STEPS):
        table = store.current(cast.id)
        view = table.view(ines.seat)
        known = {entity.id for entity in view}
        hidden = [entity for entity in table.world if entity.id not in known | set(table.names)]
        _, command = player.choose([view])
        absent = answers_about("absent", command, ines)
        for entity in random.Random(step).sample(hidden, min(2, len(hidden))):
            assert answers_about(entity.id, command, ines) == absent
        yield [socket.drain() for socket in sockets], everything_fetched(ines, command)

        luck.seed(f"{seed} {step}")
        if dossier(system).discovered(ines.ok("POST", "commands/", command)):
            break
    wire.hang_up()
    Campaign.objects.all().delete()
    Host.objects.all().delete()
    cache.forget(cast.id)


def everything_fetched(caller, command):
    routes = ("state/", "log/", "offers/", "characters/", "maps/", "seats/")
    subjects = (value for value in command.values() if isinstance(value, str))
    return [
        re.sub(r'data-csrf="\w+"', "", caller.page()),
        *(caller.get(route) for route in routes),
        *(caller.call("GET", f"offers/?for={subject}").json() for subject in subjects),
    ]


def answers_about(id, command, caller):
    """The answers to asking about an id, and to putting it in place of each id in a command."""
    fields = [name for name, value in command.items() if re.fullmatch(r"\w{14}", str(value))]
    asked = [caller.call("GET", f"{route}{id}") for route in ("offers/?for=", "state/?")]
    asked += [caller.call("POST", "preview/", {**command, name: id}) for name in fields]
    return [(answer.status_code, answer.text.replace(id, "")) for answer in asked]
