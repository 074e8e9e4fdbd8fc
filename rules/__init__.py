"""The games, and the engine they run on: pure Python, with no I/O, clock or global random."""
