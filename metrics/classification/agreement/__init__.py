"""The agreement of a judge, or a metric, with people: kappa and three correlations."""
