"""What all moves share: two dice, forward, prompts, and the GM's turn on a miss."""
