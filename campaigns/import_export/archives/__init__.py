"""A whole campaign as one zip, and as a scenario to run again."""
