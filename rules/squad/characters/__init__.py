"""Soldiers' classes and weapons, the GM's aliens and civilians, and importing a character."""
