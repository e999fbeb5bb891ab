"""Statistical significance: one score's confidence interval, and three tests of a difference."""
