"""Word error rate: how many words of a transcript must be changed to get the reference."""
