"""Two runs of one benchmark, paired item by item."""
