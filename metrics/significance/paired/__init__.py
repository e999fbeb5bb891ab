"""The paired comparison of two models on the same items, from four counts."""
