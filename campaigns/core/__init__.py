"""The models that every app shares, who may use which seat, and request limits."""
