"""Work on pixels. Nothing here imports Django, so that a small process of its own can run it."""
