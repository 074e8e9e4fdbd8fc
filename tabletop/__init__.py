"""The Django project: settings, URLs, ASGI and the `bulkhead` command."""
