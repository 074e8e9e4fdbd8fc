"""Stress and panic."""
