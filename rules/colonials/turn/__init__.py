"""The order of phases, and what ends a turn: support, morale and victory."""
