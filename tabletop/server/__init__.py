"""The serving process: Daphne with our limits, its background tasks and its tuning."""
