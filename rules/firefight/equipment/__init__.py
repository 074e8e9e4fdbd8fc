"""Weapon cards, armor and cover presets, whose house values the GM can edit."""
