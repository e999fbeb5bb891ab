"""From votes between pairs of models to Bradley–Terry ratings, their intervals and online Elo."""
