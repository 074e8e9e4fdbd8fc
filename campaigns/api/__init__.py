"""The REST routes for accounts, campaigns and seats, and what all routes share."""
