"""Arming soldiers, bringing in the GM's cast, and travel between campaigns."""
