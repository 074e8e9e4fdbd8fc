"""Reading an actor that Foundry's `alienrpg` system has exported."""
