"""Whether probabilities can be believed: log loss, the Brier score and calibration error.

`formula` holds the arithmetic. `chart_data` turns it into rows, which
metrics/render/charts/calibration.py draws.
"""
