"""The tables that a GM can edit, with their default rows."""
