"""Every route of a campaign, found in the URL patterns so that a new one cannot be left untried."""

import re

from django.urls import get_resolver


def campaign_routes(patterns=None, prefix="/"):
    """With letters for ids: the Campaign, and a Map, Zone, Seat, Handout and character (K)."""
    names = {"campaign": "C", "map": "M", "zone": "Z", "seat": "S", "handout": "H"}
    names |= {"character": "K", "role": "player", "ending": "md", "side": "rust"}
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).strip("^$").replace("\\.", ".")
        if hasattr(pattern, "url_patterns"):
            yield from campaign_routes(pattern.url_patterns, route)
        elif "campaign>" in route:
            blank = r"<\w+:(\w+)>|\(\?P<(\w+)>.*?\)"
            yield re.sub(blank, lambda found: names.get(found[1] or found[2], "1"), route)
