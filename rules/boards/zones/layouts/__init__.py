"""Floor plans for made-up places: shapes and their roles, with no names or doors."""
