"""Panels and drawings that games share. No rule may import them."""
