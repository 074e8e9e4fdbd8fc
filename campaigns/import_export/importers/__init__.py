"""Readers of other programs' files, one module for each format."""
