"""The Django apps. Each imports only those in the layers below it, which pyproject.toml lists."""
