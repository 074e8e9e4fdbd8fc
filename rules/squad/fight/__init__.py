"""Attacks, the positions that soldiers take against them, wounds and falling."""
