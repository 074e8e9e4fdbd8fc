"""What games share: talk, free rolls, characters, and play on a zone map."""
