"""Rolls: the pool, the push, and what rides on the result."""
