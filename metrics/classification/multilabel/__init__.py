"""Scores for cases that may each have several labels."""
