"""The combat phase: hit, pierce and hurt, and the weapons with rules of their own."""
