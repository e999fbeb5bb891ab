"""MMBench’s circular rule: one question, asked once for each rotation of its options."""
