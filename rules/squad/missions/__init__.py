"""Missions from briefing to extraction, and those who did not come home."""
