"""Speed benchmarks, each reported as a ratio to a baseline measured alongside it.

See docs/performance.md.
"""
