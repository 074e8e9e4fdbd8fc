"""How `recall` works. Nothing outside the engine may import this."""
