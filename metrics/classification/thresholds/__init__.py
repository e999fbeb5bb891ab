"""Scores cut at a threshold, and the precision–recall and ROC curves.

`curve` counts the cases at every threshold, and `formula` gives the areas under the curves.
`chart_data` turns the counts into rows, which metrics/render/charts/thresholds.py draws.
"""
