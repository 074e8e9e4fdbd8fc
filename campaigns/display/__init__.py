"""The display for a shared screen: its link, and its routes."""
