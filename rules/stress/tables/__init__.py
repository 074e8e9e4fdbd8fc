"""The game's tables. Each campaign gets its own copy, which its GM can edit."""
