"""Open ground: places in metres, and the walls that stop sight, fire and movement."""
