"""Zone maps: rooms and corridors, and the borders between them."""
