"""The battle: the board, the units on it, and the house core with the source's special rules."""
