"""What the enemy does, the positions that soldiers take against it, and wounds."""
