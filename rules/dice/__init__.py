"""Rolling dice, reading dice notation, and exact odds."""
