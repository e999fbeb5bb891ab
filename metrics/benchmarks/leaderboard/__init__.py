"""A leaderboard’s average over benchmarks."""
