"""One written answer, extracted from a model's output, normalised and compared with its target."""
