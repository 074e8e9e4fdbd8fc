"""Pictures and sounds: uploading, storing and serving them."""
