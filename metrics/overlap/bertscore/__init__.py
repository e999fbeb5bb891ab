"""BERTScore: how closely the tokens of two texts match in meaning, according to a model."""
