"""Boards: geometry, paths and sight, with no game's rules."""
