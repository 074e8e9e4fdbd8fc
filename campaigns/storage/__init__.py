"""The database and the data folder: write locks, storage faults and safe file writes."""
