"""The GM's Cast tab, the form for a species, and placing anyone on the board."""
