"""Searching the log, transcripts, dice statistics, and nudges sent to a chat webhook."""
