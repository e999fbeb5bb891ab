"""A test set under BLEU and ROUGE together."""
