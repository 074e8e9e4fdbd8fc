"""The ground, what stands on it, and who can see what."""
