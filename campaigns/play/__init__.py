"""A campaign's stored state and its log, and the one path by which they are written."""
