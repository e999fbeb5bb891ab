"""pass@k, for generated programs."""
