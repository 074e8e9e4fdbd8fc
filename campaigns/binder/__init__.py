"""The binder's routes and dialogs: cues, random tables, links and Find anything."""
