"""What a character is made of, how one grows, and how one travels between campaigns."""
