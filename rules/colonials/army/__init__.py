"""Army lists: what they hold, what they cost, and the rules they must keep."""
