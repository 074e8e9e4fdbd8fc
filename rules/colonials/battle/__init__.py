"""The state of a battle and its units, and what all orders share."""
