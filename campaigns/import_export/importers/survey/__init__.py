"""From a plan of walls to zones: mend the lines, cut up what is too big, and merge back."""
