"""Rounds, Turns and Shifts, and all that falls due as they pass."""
