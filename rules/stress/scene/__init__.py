"""Who is in play, who sees whom, what they have done this Round, and what time it is."""
