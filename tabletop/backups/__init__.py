"""Backing up the whole installation, by hand and by the day, and restoring it."""
