"""Accuracy by group, in which a group counts only if all its answers are right."""
