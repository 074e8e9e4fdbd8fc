"""Markdown on its way into the binder, from a file, a vault or another program's journal."""
