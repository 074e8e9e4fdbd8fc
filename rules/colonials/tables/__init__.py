"""The stat tables. The source gives their orderings; nearly every number is a house value."""
