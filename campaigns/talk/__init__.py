"""The log between evenings: finding things in it, taking it away, and calling people back."""
