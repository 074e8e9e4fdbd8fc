"""Stress, panic, and the horrors that bring them on."""
