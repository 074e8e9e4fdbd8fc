"""Missions from briefing to extraction, and the memorial of the dead."""
