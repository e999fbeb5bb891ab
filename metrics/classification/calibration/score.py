"""The `calibration` metric: log loss, the Brier score and the expected calibration error."""

from collections.abc import Iterable, Sequence

import numpy as np

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ...core.explanation import Explanation
from ...core.terms import exp, step
from ...core.values import joined, plural
from ...questions import Option, Question
from ...reading.cases import Scored
from ...reading.cells import label_key, label_name
from ...reading.probabilities import classes_named_by, probability_cases
from ..labels import choose_positive, in_order, positives_of
from .explain import Binned, Prepared, make_story, outline
from .formula import brier, ece, log_loss, of_rows, of_two_classes, tempered

COLDEST, HOTTEST = 0.1, 10


@checks.names_our_keywords(
    "Write actual= for y_true, probabilities= for y_proba and positive= for pos_label."
)
def calibration(
    actual: Iterable[object],
    probabilities: Iterable[object],
    *,
    bins: Numeric = 10,
    temperature: Numeric = 1,
    positive: object = None,
    labels: Iterable[object] | None = None,
    merge: bool | None = None,
    missing: str | None = None,
) -> Explanation[Binned]:
    """Compute the log loss, the Brier score and the expected calibration error over `bins` bins.

    Each case has the probability of the `positive` class, or a row with one for each class.
    `labels` are the classes of a row's columns; by default they are in sorted order, as in
    `predict_proba`. A `temperature` divides the logits first. `merge` and `missing` answer the
    questions that ambiguous labels can raise.

    >>> calibration([1, 0], [0.9, 0.3])["brier"].value
    Fraction(1, 20)
    """
    cases = probability_cases(actual, probabilities, None, merge, missing)
    if labels is None and cases.scores.ndim == 2:
        labels = classes_named_by(getattr(probabilities, "columns", ()), cases.actual.names)
    return with_bins(prepare(cases, positive, labels, temperature), bins, cases.notes)


def _usual_classes(names: Sequence[str], width: int) -> list[str]:
    """Return the class of each column, where nobody has named them."""
    if len(names) == width:
        return in_order(names)
    numberings = [[str(n) for n in range(first, first + width)] for first in (0, 1)]
    fitting = [x for x in numberings if set(x).issuperset(map(label_key, names))]
    if len(fitting) == 2:
        raise Question(
            "Some classes have no case. Is the first column of probabilities class 0 or class 1?",
            [Option(f"Class {x[0]}", {"labels": ",".join(x)}) for x in fitting],
        )
    if not fitting:
        raise InputError(
            f"Each row has {width:,} probabilities, but the actual labels name "
            f"{plural(len(names), 'class', 'classes')}. List the class of each column as “labels”."
        )
    return fitting[0]


def _classes(names: Sequence[str], width: int, labels: object) -> tuple[list[str], list[int]]:
    """Return the class of each column, and the column of each of the actual labels in `names`."""
    checks.at_most(width, limits.CLASSES, "A row of probabilities", "classes")
    if labels is None:
        classes = _usual_classes(names, width)
    else:
        listed = labels.split(",") if isinstance(labels, str) else checks.listed(labels, "labels")
        classes = [label_name(label).strip() for label in listed]
    if not len(classes) == len(set(classes)) == width:
        raise InputError(
            f"Each row has {width:,} probabilities, so “labels” must list {width:,} different "
            "classes."
        )
    exact = {name: column for column, name in enumerate(classes)}
    alike = {label_key(name): column for name, column in exact.items()}
    columns = [exact.get(name, alike.get(label_key(name), -1)) for name in names]
    if -1 in columns:
        raise InputError(
            f"The actual label {quoted(names[columns.index(-1)])} has no probability. The columns "
            f"are those of {joined(list(map(quoted, classes)))}. If those are other names for the "
            "same classes, list the actual label of each column as “labels”."
        )
    return classes, columns


def prepare(cases: Scored, positive: object, labels: object, temperature: Numeric) -> Prepared:
    """Match the probabilities to the classes. Nothing here depends on the number of bins."""
    heat = float(checks.number(temperature, "The temperature", COLDEST - 1e-12, HOTTEST))
    probabilities = tempered(cases.scores, heat)
    if probabilities.ndim == 1:
        if labels is not None:
            raise InputError(
                "“labels” names the columns of a row of probabilities. With one probability for "
                "each case, name its class as “positive”."
            )
        is_positive, chosen, _ = positives_of(cases, positive)
        return Prepared(cases, of_two_classes(probabilities, is_positive), heat, chosen)
    classes, columns = _classes(cases.actual.names, probabilities.shape[1], labels)
    actual = np.array(columns)[cases.actual.codes]
    if len(classes) > 2:
        if positive is not None:
            raise InputError("With probabilities for more than two classes, none is “positive”.")
        return Prepared(cases, of_rows(probabilities, actual, 0), heat, None, classes)
    chosen = choose_positive(classes, "", in_order(classes)[1] if positive is None else positive)
    return Prepared(
        cases, of_rows(probabilities, actual, classes.index(chosen)), heat, chosen, classes
    )


def with_bins(prepared: Prepared, bins: Numeric, notes: Sequence[str] = ()) -> Explanation[Binned]:
    """Score the cases with this many bins. Their order is reused, so nothing is sorted again."""
    count = checks.whole(bins, "The number of bins", 1, limits.BINS)
    (actual, probabilities, _), forecasts, temperature, positive, classes = prepared
    filled, loss = forecasts.bins(count), log_loss(forecasts)
    return Explanation(
        metric="calibration",
        title="Log loss, Brier score and calibration",
        inputs={
            "actual": actual,
            "probabilities": probabilities,
            **({"labels": classes} if classes else {}),
            **(actual.answers or {}),
        },
        settings={"bins": count, "temperature": temperature, "positive": positive},
        results={
            "log_loss": loss,
            "perplexity": step("Perplexity", exp(loss)),
            "brier": brier(forecasts),
            "ece": ece(filled),
        },
        headline=("log_loss", "brier", "ece"),
        detail=Binned(prepared, count, filled),
        make_story=make_story,
        input_notes=notes,
        make_outline=outline,
    )
