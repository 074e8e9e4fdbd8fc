"""A fight from start to end: its turns, phases and actions."""
