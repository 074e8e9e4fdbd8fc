"""Damage, critical injuries, conditions and death."""
