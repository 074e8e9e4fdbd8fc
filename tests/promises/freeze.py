"""`make freeze`: record today's stored shapes and API, once the tests show that nothing is lost."""

import json

import django

django.setup()

from campaigns.core.games import systems  # noqa: E402
from campaigns.web.api_docs import openapi  # noqa: E402
from tests.promises.schemas import SAVES, stored_shapes  # noqa: E402

for name, document in (
    ("shapes.json", stored_shapes()),
    ("commands.json", {slug: sorted(game.commands) for slug, game in systems().items()}),
    ("openapi.json", openapi()),
):
    text = json.dumps(document, indent=1, sort_keys=True, ensure_ascii=False)
    (SAVES / name).write_text(text + "\n", encoding="utf-8")
