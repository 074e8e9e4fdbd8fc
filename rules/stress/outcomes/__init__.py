"""What comes of a roll once the dice are down: panic, a blow, a success or a failure."""
