"""The commands that make a roll, ask for one, or change one."""
