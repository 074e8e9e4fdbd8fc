"""The dice: a roll's pool, its odds, its card in the log, and the roll while it is open."""
