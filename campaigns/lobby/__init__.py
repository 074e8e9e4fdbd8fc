"""A visitor's list of campaigns, creating and managing them, and each game's rules page."""
