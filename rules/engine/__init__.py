"""What every game runs on: entities, the world, commands, views, offers, prompts and undo."""
