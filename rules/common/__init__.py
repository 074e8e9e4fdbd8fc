"""What games share: talk, characters, rule tables, sides, parcels, tokens and zone maps."""
