"""How sure one score is."""
