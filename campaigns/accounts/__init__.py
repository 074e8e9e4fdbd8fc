"""Host accounts, signing in, and the devices and tokens that are signed in."""
