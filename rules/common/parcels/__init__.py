"""Parcels: one character, map or list, packed to be carried to another campaign."""
