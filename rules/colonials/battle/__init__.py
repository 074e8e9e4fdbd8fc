"""The battle: its units, its turns, support, morale and victory."""
