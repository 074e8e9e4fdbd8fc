"""The pages outside a table: signing in, the lobby and joining."""
