"""Before the battle: the scenario, painting the board, fielding lists, and deployment."""
