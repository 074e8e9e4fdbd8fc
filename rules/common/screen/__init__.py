"""Panels and drawings that games share. Only other screens may import them."""
