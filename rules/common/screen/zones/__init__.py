"""A view of a zone map as panels."""
