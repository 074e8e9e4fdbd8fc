"""The board of hexes, and generating a random one."""
