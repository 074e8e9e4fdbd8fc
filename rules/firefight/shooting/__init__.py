"""Hitting, where a hit lands, and what it does."""
