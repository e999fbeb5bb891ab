"""One written answer, extracted from a model's output, normalized and compared with its target."""
