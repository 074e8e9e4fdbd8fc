"""Hex boards: geometry, paths and sight, all in whole numbers."""
