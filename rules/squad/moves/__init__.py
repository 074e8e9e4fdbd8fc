"""The eight basic moves, one to a file, with custom moves and the GM's moves."""
