"""The movement phase: moves, overruns, transport and paradrops."""
