"""Fights: the order of cards, attacks, and the smaller actions."""
