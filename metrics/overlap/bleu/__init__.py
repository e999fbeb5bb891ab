"""BLEU: how much of a candidate is found in its references."""
