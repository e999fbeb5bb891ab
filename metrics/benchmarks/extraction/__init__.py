"""One written answer: pulled out of a model's output, cleaned up and compared."""
