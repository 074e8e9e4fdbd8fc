"""Cores, and the skins that they wear."""
