"""The eight basic moves, one to a file, and those that a table writes for itself."""
