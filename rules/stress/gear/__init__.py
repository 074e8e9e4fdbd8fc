"""What a character carries: gear, and supplies that run out."""
