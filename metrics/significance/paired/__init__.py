"""Two models on the same items, from four counts."""
