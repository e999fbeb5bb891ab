"""Metrics for a model that gives each case a score, which a threshold turns into a prediction.

`curve` computes the points of the precision–recall (PR) and ROC curves, and `formula` the areas
under them. `pictures` turns the points into SVG paths and chart data, and `explain` puts those in
the outline, where the template macros `pictures.plot` and `pictures.cases` draw them.
"""
