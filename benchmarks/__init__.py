"""Speed as a ratio to a baseline in the same run. See docs/performance.md."""
