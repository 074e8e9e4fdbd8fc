"""What every page and REST route is built from: errors, parsing, links and template tags."""
