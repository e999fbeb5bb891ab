"""Benchmark scores: the rules that mark one item, a whole run, and a leaderboard's average."""
