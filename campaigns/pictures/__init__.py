"""Map pictures, portraits and handout pictures: uploading, storing and serving them."""
