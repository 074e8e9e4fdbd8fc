"""Weapon cards, armor and cover presets, which the GM can edit, and the hit location chart."""
