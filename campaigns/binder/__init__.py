"""Finding things in a campaign, and the links between them."""
