"""Maps from other programs. Each format is read into a plan of walls, which is then surveyed."""
