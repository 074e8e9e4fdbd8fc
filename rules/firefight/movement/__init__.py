"""Moves, and the covered zones and fire lanes that they cross."""
