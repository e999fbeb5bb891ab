"""A whole benchmark run: each item marked, and the marks averaged."""
