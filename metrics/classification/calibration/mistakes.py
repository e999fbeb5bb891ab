"""The mistakes that people make with probabilities, and other libraries' clipping and bins."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ...core.explanation import Arguments, Explanation
from ...core.mistakes import (
    COMMON,
    RARE,
    USUAL,
    FormulaMistake,
    InputMistake,
    Mistakes,
    WrongAnswer,
    on_paper,
)
from ...core.terms import Term, given, ln, sqrt
from ...reading.cells import Floats
from .explain import Binned
from .formula import Bin, Forecasts, ece, equal_widths, minus_ln

Scored = Explanation[Binned]


def _mean(each: str, values: Floats) -> Term:
    return given(f"Σ {each}", float(values.sum())) / given("N", len(values))


def clipped_log_loss(forecasts: Forecasts, lowest: float) -> Term:
    """Return the log loss after raising each probability of an actual class to `lowest`."""
    return _mean("penalty", -np.log(np.maximum(forecasts.of_actual, lowest)))


def _clipping(who: str, lowest: float, rarity: float) -> FormulaMistake[Binned]:
    def work(e: Scored, _: str) -> Term | None:
        forecasts = e.detail.forecasts
        return clipped_log_loss(forecasts, lowest) if forecasts.of_actual.min() < lowest else None

    effect = f"no case’s penalty can be above {-math.log(lowest):.4g}"
    return FormulaMistake(who, ["log_loss"], work, effect=effect, rarity=rarity, in_code=True)


FLOAT64_EPSILON = 2.0**-52
_CLIPPING = [
    _clipping("scikit-learn clips probabilities at 2.2e-16", FLOAT64_EPSILON, COMMON),
    _clipping("scikit-learn clips 32-bit probabilities at 1.2e-7", 2.0**-23, USUAL),
    _clipping("PyTorch’s binary_cross_entropy clips logarithms at −100", math.exp(-100), USUAL),
    _clipping("probabilities are clipped at 1e-15, as in older scikit-learn", 1e-15, USUAL),
    _clipping("probabilities are clipped at 1e-7", 1e-7, RARE),
]


def _in_base(base: int, rarity: float) -> FormulaMistake[Binned]:
    return FormulaMistake(
        f"logarithms to base {base} are used in place of natural ones",
        ["log_loss"],
        lambda e, key: e[key] / ln(base),
        rarity=rarity,
        to_student=f"You took base-{base} logarithms. Log loss uses the natural logarithm, ln.",
    )


def _of_two(work: Callable[[Forecasts], Term]) -> Callable[[Scored, str], Term | None]:
    """Return a mistake's formula that applies only where there are two classes."""
    return lambda e, _: work(e.detail.forecasts) if e.detail.forecasts.classes == 2 else None


_NOT_DIVIDED: FormulaMistake[Binned] = FormulaMistake(
    "the sum over the cases is given in place of the mean",
    ["log_loss", "brier"],
    lambda e, key: e[key] * given("N", len(e.detail.forecasts)),
    to_student="That is the sum. Divide it by the number of cases.",
)
_LOG_LOSS: list[FormulaMistake[Binned]] = [
    _in_base(2, USUAL),
    _in_base(10, RARE),
    FormulaMistake(
        "the minus sign is left out, as in scikit-learn’s neg_log_loss and neg_brier_score",
        ["log_loss", "brier"],
        lambda e, key: -e[key],
        rarity=COMMON,
        to_student="Check the sign. No case can have a negative cost.",
    ),
    FormulaMistake(
        "every case is penalized by −ln p, whatever its actual class",
        ["log_loss"],
        _of_two(lambda f: _mean("−ln p", minus_ln(f.stated))),
        to_student="For a negative case, the probability of the actual class is not p but one "
        "minus p.",
    ),
    FormulaMistake(
        "the penalties of the negative cases are left out",
        ["log_loss"],
        _of_two(lambda f: _mean("−y ln p", np.where(f.came_true, f.penalties, 0))),
        to_student="You left out the negative cases. Each of them has a penalty too.",
    ),
]
_BRIER: list[FormulaMistake[Binned]] = [
    FormulaMistake(
        "the errors are not squared",
        ["brier"],
        _of_two(lambda f: _mean("|p − y|", 1 - f.of_actual)),
        to_student="Square each error before you take the mean.",
    ),
    FormulaMistake(
        "the square root of the Brier score is given",
        ["brier"],
        lambda e, key: sqrt(e[key]),
        to_student="The Brier score is the mean squared error itself. Take no square root.",
    ),
    FormulaMistake(
        "the squared errors of both classes are added, as in Brier’s own definition",
        ["brier"],
        _of_two(lambda f: 2 * _mean("(p − y)²", f.squared_errors)),
        to_student="Count each case’s error once, for the positive class alone.",
    ),
]


def _brier_of_many(e: Scored) -> Iterator[FormulaMistake[Binned]]:
    if (classes := e.detail.forecasts.classes) > 2:
        halved = "the Brier score is halved, as with scikit-learn’s scale_by_half=True"
        yield FormulaMistake(halved, ["brier"], lambda e, key: e[key] / 2)
        averaged = "the squared errors are averaged over the classes, not summed"
        yield FormulaMistake(averaged, ["brier"], lambda e, key: e[key] / classes)


def _other_ece(
    description: str,
    work: Callable[[Forecasts, int], Term | None],
    rarity: float = USUAL,
    to_student: str = "",
) -> FormulaMistake[Binned]:
    return FormulaMistake(
        description,
        ["ece"],
        lambda e, _: work(e.detail.forecasts, e.detail.bin_count),
        rarity=rarity,
        in_code=not to_student,
        goes_with=["bins"],
        to_student=to_student,
    )


def _torchmetrics_bins(forecasts: Forecasts, edges: Floats) -> list[Bin]:
    return forecasts.between(np.append(edges, 1), "upper")


def _exact_edges(count: int) -> Floats:
    """Return edges that equal the decimals on them, as they do in 32 bits: 0.3, not 3 × 0.1."""
    return np.arange(count + 1) / count


def _top_label(forecasts: Forecasts) -> Forecasts:
    """Return the forecasts of the likelier of two classes. With more, that is already so."""
    if forecasts.classes > 2:
        return forecasts
    p = forecasts.stated
    return Forecasts(np.maximum(p, 1 - p), (p > 0.5) == forecasts.came_true, forecasts.of_actual)


def _equal_sizes(forecasts: Forecasts, count: int) -> Floats:
    return np.quantile(forecasts.in_order[0], equal_widths(count))


def _root_mean_square(forecasts: Forecasts, count: int) -> Term:
    squares = sum(x.size * x.gap**2 for x in forecasts.bins(count))
    return sqrt(given("Σ (n × gap²)", squares) / given("N", len(forecasts)))


_TORCHMETRICS = "a value on an edge goes in the upper bin, and exactly 1 in a bin of its own"
_TOP_LABEL = "the likelier class’s probability is compared with how often that class is correct"
_ECE = [
    _other_ece(
        "a value on an edge goes in the upper bin, as in netcal and torchmetrics",
        lambda f, count: ece(f.between(equal_widths(count), "upper")),
        COMMON,
        "Look at the probability that lies on an edge: it belongs in the lower bin.",
    ),
    _other_ece(
        f"{_TORCHMETRICS}, as in torchmetrics",
        lambda f, count: ece(_torchmetrics_bins(f, _exact_edges(count))),
    ),
    _other_ece(
        f"{_TORCHMETRICS}, as in torchmetrics with 64-bit numbers",
        lambda f, count: ece(_torchmetrics_bins(f, equal_widths(count))),
        RARE,
    ),
    _other_ece(
        "the gaps are averaged without weights, as in netcal’s ACE",
        lambda f, count: _mean("gap", np.array([x.gap for x in f.bins(count)])),
        COMMON,
        "You gave every bin the same weight. Weight each gap by its bin’s number of cases.",
    ),
    _other_ece(
        "the largest gap is given: the maximum calibration error (MCE)",
        lambda f, count: given("largest gap", max(x.gap for x in f.bins(count))),
        to_student="That is the largest gap. Take the weighted mean of all the gaps.",
    ),
    _other_ece('the root mean square of the gaps is given (norm="l2")', _root_mean_square),
    _other_ece(_TOP_LABEL, lambda f, count: ece(_top_label(f).bins(count))),
    _other_ece(
        f"{_TOP_LABEL}, with the bins of torchmetrics",
        lambda f, count: ece(_torchmetrics_bins(_top_label(f), _exact_edges(count))),
        RARE,
    ),
    _other_ece(
        'the bins hold equal numbers of cases, as with scikit-learn’s strategy="quantile"',
        lambda f, count: ece(f.between(_equal_sizes(f, count))),
    ),
    _other_ece(
        "the bins hold equal numbers of cases, as with netcal’s equal_intervals=False",
        lambda f, count: ece(f.between(_equal_sizes(f, count), "upper")),
        RARE,
    ),
]


def _as_logits(e: Scored) -> Arguments:
    powers = np.exp(e.inputs["probabilities"])
    whole = 1 + powers if powers.ndim == 1 else powers.sum(axis=1, keepdims=True)
    return {"probabilities": powers / whole}


def _other_class(e: Scored) -> Arguments | None:
    probabilities = e.inputs["probabilities"]
    return {"probabilities": 1 - probabilities} if e.detail.forecasts.classes == 2 else None


def _hard_labels(e: Scored) -> Arguments:
    p = e.inputs["probabilities"]
    hard = p >= 0.5 if p.ndim == 1 else np.arange(p.shape[1]) == p.argmax(axis=1)[:, None]
    return {"probabilities": hard.astype(float)}


def _clipped_hard_labels(e: Scored, _: str) -> Term:
    is_correct = _top_label(e.detail.forecasts).came_true
    return _mean("penalty", np.where(is_correct, 0, -math.log(FLOAT64_EPSILON)))


MISTAKES: Mistakes[Binned] = [
    *_CLIPPING,
    _NOT_DIVIDED,
    *_LOG_LOSS,
    *_BRIER,
    _brier_of_many,
    *_ECE,
    InputMistake(
        "probabilities are passed as logits (a model’s raw outputs)",
        _as_logits,
        effect="converting them to probabilities a second time flattens them",
        in_code=True,
    ),
    InputMistake("the probabilities are taken for those of the other class", _other_class),
    InputMistake("hard labels are given in place of probabilities", _hard_labels),
    FormulaMistake(
        "hard labels are given in place of probabilities, and scikit-learn clips them",
        ["log_loss"],
        _clipped_hard_labels,
        in_code=True,
    ),
]


def wrong_answers(e: Scored, key: str) -> Iterator[WrongAnswer]:
    known = _NOT_DIVIDED, *_LOG_LOSS, *_BRIER, *_ECE
    return on_paper(e, key, *(x for x in known if key in x.results and x.to_student))
