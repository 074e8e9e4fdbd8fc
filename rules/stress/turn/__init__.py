"""What surrounds an action: its cost, the blows that land first, and overwatch."""
