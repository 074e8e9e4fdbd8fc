"""Rule resolution: stored state, the one write path, the log and live updates."""
