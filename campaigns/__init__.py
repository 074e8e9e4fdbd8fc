"""Accounts, campaigns, seats and invitations."""
