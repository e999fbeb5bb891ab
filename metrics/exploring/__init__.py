"""How a metric behaves when its input changes, worked out from its record and its terms."""
