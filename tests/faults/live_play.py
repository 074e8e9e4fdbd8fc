"""Play that goes on through a fault, and the check that nothing was lost or doubled by it."""

import json
import threading
import time
from contextlib import ExitStack, contextmanager

import httpx
from playwright.sync_api import expect
from websockets.exceptions import WebSocketException

from tests.browser.tabs import connected, log, say
from tests.services import eventually

MOST_COMMANDS, LONGEST = 3_000, 600


class Writer(threading.Thread):
    """Gives one command after another, and repeats each under its key until it is acknowledged."""

    def __init__(self, caller, character, *, by_socket):
        super().__init__(daemon=True)
        self.caller, self.character = caller, character
        self.give = self._by_socket if by_socket else self._by_rest
        self.acknowledged, self.refusals = [], []
        self.stopping = threading.Event()
        self.socket, self.open = None, ExitStack()

    def run(self):
        deadline = time.monotonic() + LONGEST
        while len(self.acknowledged) < MOST_COMMANDS and not self.stopping.wait(0.2):
            key, seq = f"{self.name}-{len(self.acknowledged)}", None
            while seq is None and time.monotonic() < deadline:
                try:
                    seq = self.give(key, self._command(key))
                except (OSError, WebSocketException, httpx.TransportError):
                    self._close_socket()
                time.sleep(0 if seq else 0.1)
            self.acknowledged.append((seq, key))
        self._close_socket()

    def _command(self, key):
        if len(self.acknowledged) % 2:
            return {"type": "roll_dice", "notation": f"2d6 # for {key}"}
        return {"type": "edit_character", "character": self.character, "changes": {"role": key}}

    def _by_rest(self, key, command):
        answer = self.caller.call("POST", "commands/", command, **{"Idempotency-Key": key})
        if answer.status_code != 200:
            self.refusals.append(answer.json()["code"])
        return answer.json().get("seq")

    def _by_socket(self, key, command):
        self.socket = self.socket or self.open.enter_context(self.caller.socket(max_queue=None))
        self.socket.send(json.dumps({"key": key, "command": command}))
        while (message := json.loads(self.socket.recv(30))).get("key") != key:
            pass
        if message["type"] == "refused":
            self.refusals.append(message["code"])
        return message.get("seq")

    def _close_socket(self):
        self.open.close()
        self.socket = None


class LivePlay:
    def __init__(self, cast, callers, pages):
        self.cast, self.pages, self.typed = cast, pages, []
        self.writers = [
            Writer(caller, cast.ines.character, by_socket=bool(index // 2 % 2 ^ index % 2))
            for index, caller in enumerate(callers)
        ]

    @property
    def refusals(self):
        return {code for writer in self.writers for code in writer.refusals}

    def wait_for_progress(self, commands=2):
        """Wait until every writer has had more commands acknowledged."""
        goals = [(each, len(each.acknowledged) + commands) for each in self.writers]
        eventually(lambda: all(len(each.acknowledged) >= goal for each, goal in goals), 120)

    def type_a_line(self):
        """A line in each browser, whether or not it is connected."""
        for page in self.pages:
            self.typed.append(f"Typed line {len(self.typed)}.")
            say(page, self.typed[-1])

    def assert_nothing_lost_or_doubled(self):
        for page in self.pages:
            expect(page.locator("#connection")).to_have_text("Live", timeout=60_000)
        last = self.cast.gm.does("say", text="That is all.")["seq"]
        told, link = {}, "log/?limit=500"
        while link:
            answer = self.cast.gm.get(link)
            told |= {each["seq"]: each["events"][0]["text"] for each in answer["entries"]}
            link = answer["next"]

        acknowledged = [pair for writer in self.writers for pair in writer.acknowledged]
        assert all(key in told[seq] for seq, key in acknowledged)
        assert sum("Thread-" in text for text in told.values()) == len(acknowledged)
        assert sorted(text for text in told.values() if "Typed" in text) == sorted(self.typed)
        for page in self.pages:
            # The writers may be thousands of pushes ahead of a browser that shares their cores.
            expect(log(page).locator(f"#entry-{last}")).to_be_attached(timeout=180_000)
            ids = log(page).locator(".entry").evaluate_all("all => all.map(each => each.id)")
            seqs = [int(id.removeprefix("entry-")) for id in ids]
            assert seqs == [seq for seq in told if seq >= seqs[0]]
            sheet = page.locator("#side").inner_text()
            page.reload()
            assert connected(page).locator("#side").inner_text() == sheet


@contextmanager
def playing(cast, callers, pages):
    play = LivePlay(cast, callers, pages)
    for writer in play.writers:
        writer.start()
    try:
        play.wait_for_progress()
        yield play
        play.wait_for_progress()
    finally:
        for writer in play.writers:
            writer.stopping.set()
    for writer in play.writers:
        writer.join(120)
    play.assert_nothing_lost_or_doubled()
