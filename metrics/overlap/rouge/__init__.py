"""ROUGE: how much of the references a candidate covers, and the other way round."""
