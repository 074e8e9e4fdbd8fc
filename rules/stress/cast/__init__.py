"""The GM's quick ways to make creatures and people."""
