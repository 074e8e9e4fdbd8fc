"""What is done outside the order of play: placing tokens and changing skins."""
