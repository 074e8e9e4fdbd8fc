"""Fights: the order of cards, the action budget, attacks and what answers them."""
