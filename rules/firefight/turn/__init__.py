"""The order of play: starting a fight, its turns and phases, and ending it."""
