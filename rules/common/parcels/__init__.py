"""Parcels: one thing, such as a character or a map, packed to be carried to another campaign."""
