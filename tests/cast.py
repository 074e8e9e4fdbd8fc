"""A fixed cast who use the server as any client would: a GM, two players and a spectator."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaigns.accounts import hosts
from campaigns.play.models import StoredEntry


class Caller:
    """Someone with a token. Paths that do not start with a slash are under their campaign."""

    def __init__(self, token, campaign="", seat="", client=None):
        self.token = token
        self.campaign = campaign
        self.seat = seat
        self.client = client or Client()

    def call(self, method, path, body=None, **headers):
        if not path.startswith(("/", "http")):
            path = f"/api/v1/campaigns/{self.campaign}/{path}"
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        return self.send(method, path, data, headers)

    def send(self, method, path, data, headers):
        type = headers.pop("Content-Type", "application/json")
        response = self.client.generic(method, path, data, type, headers=headers)
        if response.streaming:
            return HttpResponse(
                response.getvalue(), status=response.status_code, headers=response.headers
            )
        return response

    def uploads(self, path, contents, name="file"):
        return self.uploads_all(path, [(name, contents)])

    def uploads_all(self, path, files, **headers):
        body = encode_multipart(BOUNDARY, {"file": [SimpleUploadedFile(*each) for each in files]})
        return self.call("POST", path, body, **{"Content-Type": MULTIPART_CONTENT, **headers})

    def ok(self, method, path, body=None, **headers):
        response = self.call(method, path, body, **headers)
        assert response.status_code < 300, response.text
        return response.json() if response.content else None

    def get(self, path):
        return self.ok("GET", path)

    def does(self, type, /, **fields):
        return self.ok("POST", "commands/", {"type": type, **fields})

    def page(self, rest=""):
        response = self.call("GET", f"/c/{self.campaign}/{rest}")
        assert response.status_code < 300, response.text
        return response.text

    @property
    def seq(self):
        return self.get("state/")["seq"]

    @property
    def heard(self):
        entries = self.get("log/?limit=500")["entries"]
        return [event["text"] for entry in entries for event in entry["events"]]

    def entities(self, kind):
        return [entity for entity in self.get("state/")["entities"] if entity["kind"] == kind]

    def id(self, kind, name):
        (entity,) = (each for each in self.entities(kind) if each["name"] == name)
        return entity["id"]

    def claims(self, name):
        self.character = self.id("character", name)
        self.does("claim_character", character=self.character)

    def moves(self, name, zone):
        return self.does("move_token", token=self.id("token", name), to=self.id("zone", zone))


def host(name):
    return Caller(hosts.new_token(hosts.named(name), "For a test").secret)


class Cast:
    def __init__(self, system, gm=None, *, starter=True):
        self.gm = gm or host("Mara")
        new = {"name": "Night shift", "system": system, "starter": starter, "hand_dice": True}
        created = self.gm.ok("POST", "/api/v1/campaigns/", new)
        self.id = self.gm.campaign = created["id"]
        self.gm.seat = created["seat"]
        self.invites = {each["role"]: each for each in self.gm.get("invitations/")["results"]}
        self.ines, self.tomas = self.join("Ines"), self.join("Tomas")
        self.watcher = self.join("Wen", "spectator")
        self.people = (self.gm, self.ines, self.tomas, self.watcher)

    def with_characters(self):
        """In the main game's starter, have Ines play Ruth and Tomas play Kasimir."""
        self.ines.claims("Ruth Adeyemi")
        self.tomas.claims("Kasimir Voll")
        return self

    def television(self):
        """A browser with no seat, which has opened a new display link."""
        browser = Caller("", self.id)
        browser.link = self.gm.ok("POST", "display/link/")["url"]
        assert browser.call("GET", browser.link).url == f"/c/{self.id}/display/"
        return browser

    def stored_since(self, seq):
        """The `seq` of each later entry, whoever may know of it."""
        rows = StoredEntry.objects.filter(campaign=self.id, seq__gt=seq).order_by("seq")
        return list(rows.values_list("seq", flat=True))

    def join(self, name, role="player"):
        caller = type(self.gm)("", client=self.gm.client)
        invite = self.invites[role]["invite"]
        joined = caller.ok("POST", "/api/v1/join/", {"invite": invite, "name": name})
        caller.token, caller.campaign, caller.seat = joined["token"], self.id, joined["seat"]
        return caller
