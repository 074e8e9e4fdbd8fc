"""The REST routes for maps, sight and pings."""
