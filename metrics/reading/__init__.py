"""Typed, pasted and uploaded input, turned into checked values or an InputError."""
