"""Using a host's library as a caller."""

from tests.campaigns.import_export.carrying import imported, picture
from tests.cast import Caller, Cast

LIBRARY = "/api/v1/library/"


def another(cast, system="stress", *, starter=False):
    """A campaign with the same host."""
    return Cast(system, Caller(cast.gm.token), starter=starter)


def made(entry):
    return entry["events"][0]["about"]


def page(caller, title, text="", **fields):
    return made(caller.does("create_page", title=title, text=text, **fields))


def page_with_a_picture(caller, title):
    id = page(caller, title)
    imported(caller, f"pages/{id}/picture/", picture())
    return id


def saves(caller, thing, **options):
    return caller.ok("POST", "library/", {"thing": thing, **options})


def drops(caller, item):
    return caller.ok("POST", f"library/{item['id']}/drop/")


def names(caller, query=""):
    return sorted(item["name"] for item in caller.get(LIBRARY + query)["results"])


def pixels(caller):
    """Of the one picture in the campaign's pages."""
    (held,) = caller.entities("page_picture")
    answer = caller.call("GET", f"/c/{caller.campaign}/pictures/{held['file']}/")
    assert answer.status_code == 200
    return answer.content
