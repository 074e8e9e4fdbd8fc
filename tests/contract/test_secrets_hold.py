"""Two worlds that differ only in secrets send a player the same, byte for byte, on every route."""

import json
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from urllib.parse import urlencode

import pytest
from django.core.signals import request_started

from campaigns.core.models import Campaign, Host
from campaigns.play import cache, store
from campaigns.play.surroundings import surroundings
from rules.common.reveal_warnings import with_dummies
from rules.engine import GALLERY, Refusal, RollingCommand, resolve

from ..cast import Cast
from ..routes import campaign_routes
from .binder import keep_binder_secrets
from .dossiers import dossier
from .hidden import Knowledge
from .random_play import RandomPlay

START = datetime(2026, 1, 1, tzinfo=UTC)
# The display is a spectator's view whoever opens it, so `Displays` holds it to that instead.
ROUTES = [route for route in campaign_routes() if not route.startswith("/c/C/display/")]
READ = [route for route in ROUTES if not re.search(r"/[A-BD-Z1]/", route)]
ABOUT_ONE_THING = [route for route in ROUTES if route not in READ]


@pytest.fixture
def clock(monkeypatch):
    def set_to(seconds):
        monkeypatch.setattr(store.timezone, "now", lambda: START + timedelta(seconds=seconds))

    return set_to


@pytest.mark.parametrize("steps", [4, pytest.param(24, marks=pytest.mark.slow)])
def test_two_worlds_that_differ_in_secrets_look_the_same(
    system, seed, steps, socket_client, server_random, clock
):
    edits = {}
    one, other = (
        list(experience(system, seed, steps, variant, edits, socket_client, server_random, clock))
        for variant in (0, 1)
    )
    assert min(len(one), len(other)) > 1
    for (mine, since), (theirs, _) in zip(one, other, strict=False):
        for route in mine:
            difference = first_difference(str(mine[route]), str(theirs[route]))
            assert not difference, f"{route}, after {since}"


def first_difference(one, other):
    place = next((n for n, char in enumerate(one) if other[n : n + 1] != char), len(one))
    return one != other and [text[max(0, place - 200) : place + 80] for text in (one, other)]


def experience(system, seed, steps, variant, edits, socket_client, luck, clock):
    """All that Ines is sent as she plays and the GM edits, until she finds the secret out.

    The GM's edits are chosen in the first world, and noted in `edits` for the second.
    """
    luck.seed(seed)
    clock(0)
    cast, player, editor = Cast(system), RandomPlay(seed), RandomPlay(seed)
    ines, knowledge = cast.ines, Knowledge()
    sockets = {form: socket_client.open(ines, f"format={form}") for form in ("json", "html")}
    knowledge.learn(store.current(cast.id).view(ines.seat))
    displays = Displays(cast, socket_client)
    with each_command_apart(seed, luck, clock):
        keep_binder_secrets(cast, store.current(cast.id).system, variant)
        dossier(system).keep_secrets(cast, variant)
    since = "the secrets were made"
    for step in range(steps):
        if variant:
            clock(60 * step + 10)
            confide(cast)
        clock(60 * step + 20)
        state = store.current(cast.id)
        view = state.view(ines.seat)
        _, command = player.choose([view])
        sent = {form: socket.drain() for form, socket in sockets.items()}
        knowledge.ids |= {entity["id"] for push in sent["json"] for entity in push.get("put", ())}
        sent |= everything_fetched(ines, command, in_full=step % 4 == 0 or step == steps - 1)
        assert knowledge.leaks(state.world, json.dumps(sent)) == []
        shown = {entity.id for entity in view} | set(state.names)
        hidden = [entity.id for entity in state.world if entity.id not in shown]
        absent = answers_about("absent", command, ines, step)
        for id in Random(step).sample(hidden, min(2, len(hidden))):
            assert answers_about(id, command, ines, step) == absent
        displayed = displays.sent()
        # A secret that another player sees is one that spectators see too.
        sent |= displayed if getattr(dossier(system), "KEPT_FROM_SPECTATORS", False) else {}
        yield sent, since

        luck.seed(f"{seed} {step}")
        if dossier(system).discovered(ines.ok("POST", "commands/", command)):
            break
        clock(60 * step + 30)
        if not variant:
            edits[step] = an_edit_that_warns_of_nothing(cast, editor)
        luck.seed(f"{seed} {step} GM")
        if edits.get(step) and not make_edit(cast, edits[step]):
            break
        since = f"her {command} and the GM's {edits.get(step)}"
    socket_client.close_all()
    Campaign.objects.all().delete()
    Host.objects.all().delete()
    cache.forget(cast.id)


@contextmanager
def each_command_apart(seed, luck, clock):
    """Give each its own luck and time, as a real server does.

    Otherwise one more secret die or entry would shift each later id and `seq`, like a leak.
    """
    numbers = count(1)

    def begin(environ, **_):
        if environ["REQUEST_METHOD"] != "GET":
            number = next(numbers)
            luck.seed(f"{seed} secret {number}")
            clock(number / 1_000)

    request_started.connect(begin)
    try:
        yield
    finally:
        request_started.disconnect(begin)


class Displays:
    """The display as the GM, a spectator and the bearer of its link open it."""

    def __init__(self, cast, socket_client):
        self.cast, self.knowledge = cast, Knowledge()
        self.openers = (cast.gm, cast.watcher, cast.television())
        self.query = f"as={cast.tomas.seat}&tool=select&format=json"
        self.sockets = [socket_client.open_display(each, self.query) for each in self.openers]
        self.start = store.current(cast.id).seq_for(GALLERY)

    def sent(self):
        """It must be the same for all three, and name nothing that spectators have not seen."""
        state = store.current(self.cast.id)
        self.knowledge.learn(state.view_from(GALLERY))
        first, *others = (
            {
                "display's socket": socket.drain(),
                "display/": caller.page(f"display/?{self.query}"),
                "display/poll/": caller.page(f"display/poll/?after={self.start}&{self.query}"),
            }
            for caller, socket in zip(self.openers, self.sockets, strict=True)
        )
        assert others == [first, first]
        assert self.knowledge.leaks(state.world, json.dumps(first)) == []
        return first


def confide(cast):
    """It happens in only one of the worlds."""
    cast.tomas.does("say", text="/w GM I roll [[d6]] behind her back.")
    cast.tomas.does("write_notes", text=f"She suspects nothing at {cast.tomas.seq}.")
    cast.gm.does("roll_dice", notation="/sr d6")
    cast.watcher.does("say", text="/w GM I can see it from here.")
    if "create_page" in store.current(cast.id).system.commands:
        cast.gm.does("create_page", title="A secret", text="It is best that she never finds it.")
    if "show" in store.current(cast.id).system.commands:
        cast.gm.does("say", text="/w Tomas This caption is for you alone.")
        cast.gm.does("show", picture=f"for-tomas-{cast.tomas.seq}", seats=[cast.tomas.seat])
    if "play_sound" in store.current(cast.id).system.commands:
        added = cast.gm.does("add_recording", name="Its voice", file="voice", seconds=2)
        for command in ("play_sound", "start_loop"):
            cast.gm.does(command, sound=added["events"][0]["about"], seats=[cast.tomas.seat])


def an_edit_that_warns_of_nothing(cast, editor):
    """One that is the GM's alone and rolls nothing. With no warning, it must show her nothing."""
    state = store.current(cast.id)
    view = state.view(cast.gm.seat)
    wanted = {
        type
        for type, kind in state.system.commands.items()
        if kind.__doc__.splitlines()[0].endswith("(GM).") and not issubclass(kind, RollingCommand)
    }
    for _ in range(5):
        _, command = editor.choose([view], wanted)
        if command["type"] in wanted and not (rolls(cast, command) or warns(cast, command)):
            return command
    return None


def rolls(cast, command):
    """Such as a random injury. Its warning is for stand-in dice, and the real ones may differ."""
    state = store.current(cast.id)
    outside = with_dummies(surroundings(state.id, state.system, state.names))
    gm, parsed = state.seat(cast.gm.seat), state.system.parse(command)
    try:
        events = resolve(state.system, state.world, gm, parsed, outside).events
    except Refusal:
        return False
    return any(event.roll for event in events)


def warns(cast, command):
    """Whether Ines or the display would learn something."""
    warning = cast.gm.call("POST", "preview/", command).json().get("warning", "")
    return re.search("Ines|[Ss]pectators", warning)


def make_edit(cast, command):
    """False if it does not fit this world, or finds the secret out."""
    if warns(cast, command):
        return False
    return cast.gm.call("POST", "commands/", command).status_code == 200


def everything_fetched(caller, command, *, in_full):
    subjects = [value for value in command.values() if isinstance(value, str)]
    paths = ["/c/C/", "state/", "log/", "news/", *(f"offers/?for={each}" for each in subjects)]
    paths.append(f"/c/C/ask/?{urlencode({'command': json.dumps(command)})}")
    if in_full:
        paths += [*READ, "transcript.html", "search/?q=e", "search/?kind=private"]
        paths += ["links/?q=e", "find/?q=e", "find/?q=secret", *finding(caller)]
        paths += reading(caller)
    answers = {path: caller.call("GET", _in(caller, path)) for path in paths}
    answers["preview/"] = caller.call("POST", "preview/", command)
    return {path: _as_text(answer) for path, answer in answers.items()}


def reading(caller):
    """Each page that she can read, as it is drawn, and what links to it."""
    for page in caller.entities("page"):
        yield from (f"/c/C/?page={page['id']}", f"links/{page['id']}/")


def finding(caller):
    """The box's own routes: its results, with and without room for all, and some chosen ones."""
    yield from (f"/c/C/find/?{query}" for query in ("q=secret", "q=s&limit=100", "q=i&kind=entry"))
    yield "find/?q=secret&limit=1"
    for found in caller.get("find/?q=b")["results"][:3]:
        yield f"/c/C/find/chosen/?q=b&id={found['id']}&row={found['row'] or ''}"


def answers_about(id, command, caller, step):
    """The answers to asking about an id, and to putting it in place of each id in a command."""
    fields = [name for name, value in command.items() if re.fullmatch(r"\w{14}", str(value))]
    routes = [f"offers/?for={id}", f"search/?q={id}", f"/c/C/find/chosen/?q=s&id={id}"]
    routes += [re.sub(r"/[A-BD-Z1]/", f"/{id}/", each) for each in ABOUT_ONE_THING[step % 4 :: 4]]
    asked = [caller.call("GET", _in(caller, route)) for route in routes]
    asked += [caller.call("POST", "preview/", {**command, name: id}) for name in fields]
    return [_as_text(answer).replace(id, "") for answer in asked]


def _in(caller, path):
    return path.replace("/C/", f"/{caller.campaign}/")


def _as_text(answer):
    token = r'(data-csrf|name="csrfmiddlewaretoken" value)="\w+"'
    return f"{answer.status_code} {re.sub(token, '', answer.text)}"
