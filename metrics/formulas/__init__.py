"""Formulas that metrics of several families share."""
