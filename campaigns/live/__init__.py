"""A campaign's page, and keeping it up to date over websockets."""
