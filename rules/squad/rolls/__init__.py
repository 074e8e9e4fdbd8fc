"""What all rolls share: two dice, their odds, forward, cards and prompts."""
