"""A yes-or-no model, from its four counts."""
