"""Making a character, bringing one into play, and importing one from another campaign."""
