"""What sheets and tables are made of: attributes, skills, states and gear."""
