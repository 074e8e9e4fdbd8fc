"""Joining a campaign: invitations, seats and return links."""
