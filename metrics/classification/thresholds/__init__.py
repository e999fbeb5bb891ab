"""A model that gives scores, and the threshold that cuts them."""
