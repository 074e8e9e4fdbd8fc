"""The REST routes for character sheets."""
