"""What the readers make of a table, as plain lists."""

from metrics.reading.predictions import read_labels, read_scores


def labels_in(sheet, **answers):
    cases = read_labels(sheet, **answers)
    return cases._replace(actual=list(cases.actual), predicted=list(cases.predicted))


def scores_in(sheet, **answers):
    cases = read_scores(sheet, **answers).cases
    return cases._replace(actual=list(cases.actual), scores=cases.scores.tolist())
