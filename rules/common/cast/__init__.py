"""Quick ways for a GM to fill the cast: species, templates, copies and pasted stat lines."""
