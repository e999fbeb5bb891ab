"""The types that every metric uses, such as Term, Explanation and the Metric record."""
