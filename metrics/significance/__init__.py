"""Is A really better than B? One score's interval, and three ways to a gap between two."""
