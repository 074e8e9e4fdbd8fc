"""Before the battle: the scenario, fielding lists, and deployment."""
