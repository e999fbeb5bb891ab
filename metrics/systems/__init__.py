"""Several metrics at once: over several candidates, or over a test set."""
