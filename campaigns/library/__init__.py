"""A host's library: parcels that are saved from one campaign, and dropped into another."""
