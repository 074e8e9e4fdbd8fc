"""Sending notes to a campaign, and reading back the binder that they became."""

import io
import json
import zipfile

from PIL import Image


class Binder:
    def __init__(self, gm, warnings=()):
        entities = gm.get("state/")["entities"]
        self._pages = {each["id"]: each for each in entities if each["kind"] == "page"}
        self.pages = {page["title"]: page for page in self._pages.values()}
        self.texts = {title: page["text"] for title, page in self.pages.items()}
        self.tables = {each["title"]: each for each in entities if each["kind"] == "random_table"}
        self.pictures = [each for each in entities if each["kind"] == "page_picture"]
        self.warnings = list(warnings)
        self.said = "\n".join(warnings)

    def in_order(self, parent=None, above=""):
        """Each page with its path, such as `Act I/The hook`."""
        pages = [page for page in self._pages.values() if page["parent"] == parent]
        for page in sorted(pages, key=lambda page: page["position"]):
            yield above + page["title"], page
            yield from self.in_order(page["id"], f"{above}{page['title']}/")

    @property
    def outline(self):
        return [path for path, _ in self.in_order()]

    def title(self, page):
        return page and self._pages[page]["title"]

    def rows(self, table):
        return [(row["low"], row["high"], row["text"]) for row in self.tables[table]["rows"]]

    def pictures_of(self, title):
        own = (each for each in self.pictures if self.title(each["page"]) == title)
        return {each["name"]: each["file"] for each in own}


def as_bytes(contents):
    if isinstance(contents, dict | list):
        contents = json.dumps(contents)
    return contents.encode() if isinstance(contents, str) else contents


def brought(gm, contents, name="Notes.md"):
    answer = gm.uploads("import/", as_bytes(contents), name)
    assert answer.status_code == 201, answer.text
    return Binder(gm, answer.json()["warnings"])


def refused(gm, contents, name="Notes.md"):
    seq = gm.seq
    answer = gm.uploads("import/", as_bytes(contents), name)
    assert 400 <= answer.status_code < 500, answer.text
    assert gm.seq == seq
    return answer.json()["detail"]


def as_read_by(cast, page):
    cast.gm.does("share_page", page=page["id"], everyone=True)
    (copy,) = (each for each in cast.ines.entities("page") if each["id"] == page["id"])
    return copy["text"]


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, as_bytes(contents))
    return file.getvalue()


def png(width=40):
    file = io.BytesIO()
    Image.new("RGB", (width, 20), "teal").save(file, "PNG")
    return file.getvalue()
