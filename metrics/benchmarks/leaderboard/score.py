"""The OpenCompass multimodal average: the plain mean of eight benchmarks, each on 0–100."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ... import checks
from ...checks import InputError, Numeric
from ...core.explanation import Explanation
from ...core.terms import Step, Symbol, Term, given, in_decimals, mean, step, typed
from ...core.values import Undefined
from .explain import Board, best_first, make_story, outline
from .inputs import BENCHMARKS, OCR_SCALES, Sizes, checked_models, checked_sizes, on_own_scales
from .intervals import Intervals, confidence_intervals


def _on_100(scores: Mapping[str, Fraction | Undefined]) -> dict[str, Term]:
    terms: dict[str, Term] = {
        column: given(column, score) if isinstance(score, Undefined) else typed(None, score)
        for column, score in scores.items()
    }
    mmbench = (terms["MMBench EN"] + terms["MMBench CN"]) / 2
    return {**terms, "MMBench": mmbench, "OCRBench": terms["OCRBench"] / 10}


def _mean(model: str, terms: Mapping[str, Term], benchmarks: Sequence[str]) -> Step:
    average = mean([terms[name] for name in benchmarks])
    return in_decimals(step(model, average, Symbol("Average", model)))


def _interval_results(found: Intervals, rows: Mapping[str, int]) -> dict[str, Step]:
    results: dict[str, Step] = {}
    for model, (_, stderr, low, high) in found.spreads.items():
        row = rows[model]
        results |= {f"stderr_{row}": stderr, f"low_{row}": low, f"high_{row}": high}
    if lead := next(iter(found.gaps.values()), None):
        results |= {"lead": lead.points, "lead_low": lead.low, "lead_high": lead.high}
    return results


def leaderboard_average(
    models: Any,
    *,
    benchmarks: Sequence[str] = BENCHMARKS,
    sizes: Sizes | None = None,
    shares: bool | str | None = None,
    ocrbench_scale: Numeric | None = None,
) -> Explanation[Board]:
    """Return each model's average over the benchmarks, as `average_1`, `average_2` and so on.

    `models` is a DataFrame, or a dict that lists each model's scores in the order of COLUMNS.
    `sizes` says how many items the benchmarks have, and gives the averages confidence intervals.
    `shares` says whether a score of 1 or less is a proportion, and `ocrbench_scale` whether an
    OCRBench score of 100 or less is out of 100 or 1,000.
    """
    models = checked_models(models)
    are_shares = None if shares in (None, "") else checks.flag(shares, "shares")
    scale = (
        checks.option(str(ocrbench_scale), "ocrbench_scale", OCR_SCALES) if ocrbench_scale else None
    )
    if isinstance(benchmarks, str):
        benchmarks = benchmarks.replace(",", " ").split()
    chosen = [checks.option(name, "A benchmark", BENCHMARKS) for name in dict.fromkeys(benchmarks)]
    if not models or not chosen:
        raise InputError("Give at least one model, and choose at least one benchmark.")
    terms = {
        model: _on_100(on_own_scales(model, scores, chosen, are_shares, scale))
        for model, scores in models.items()
    }
    items = checked_sizes(sizes, BENCHMARKS)
    averages = {model: _mean(model, own, chosen) for model, own in terms.items()}
    ranked = {model: averages[model] for model in best_first(averages) if averages[model].defined}
    board = Board(
        chosen=averages,
        official={model: _mean(model, own, BENCHMARKS) for model, own in terms.items()},
        scores={model: {name: own[name] for name in BENCHMARKS} for model, own in terms.items()},
        intervals=confidence_intervals(ranked, terms, chosen, items),
    )
    rows = {model: row for row, model in enumerate(models, 1)}
    keys = {model: f"average_{row}" for model, row in rows.items()}
    results = {keys[model]: average for model, average in averages.items()}
    if board.intervals:
        results |= _interval_results(board.intervals, rows)
    settings: dict[str, object] = {"benchmarks": chosen}
    answers = {"shares": are_shares, "ocrbench_scale": scale}
    settings |= {name: answer for name, answer in answers.items() if answer is not None}
    if items:
        settings["sizes"] = ",".join(f"{name}={size}" for name, size in items.items())
    return Explanation(
        metric="leaderboard_average",
        title="A leaderboard’s average",
        inputs={"models": dict(models)},
        settings=settings,
        results=results,
        headline=[keys[model] for model in best_first(board.chosen)[:4]],
        detail=board,
        make_story=make_story,
        make_outline=outline,
    )
