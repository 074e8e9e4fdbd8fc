"""Fights: the order of cards, attacks, the smaller actions and overwatch."""
