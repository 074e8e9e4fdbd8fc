"""The binder, as panels."""
