"""The board of hexes, and making one."""
