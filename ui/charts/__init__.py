"""Altair charts. Building one takes longer than a whole rerun, so each spec is built once per
process on named data, and `draw` sends it with fresh rows."""
