"""Entity F1: spans of tokens, which count only when they are found whole."""
