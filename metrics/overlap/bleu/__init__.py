"""BLEU: how much of a candidate is found in its references.

Start with `formula`, which holds the clipped n-gram counts, the brevity penalty and the score.
"""
