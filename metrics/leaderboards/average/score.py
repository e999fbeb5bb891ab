"""The OpenCompass multimodal average: the plain mean of eight benchmarks, each on 0–100."""

from collections.abc import Mapping, Sequence

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ...working.explanation import Explanation
from ...working.terms import Step, Symbol, Term, given, mean, step, typed
from ...working.values import Undefined
from .luck import Luck, luck
from .outline import outline
from .sizes import Sizes, checked_sizes
from .story import Board, best_first, tell

_AFTER_MMBENCH = "MMStar", "MMMU", "MathVista", "OCRBench", "AI2D", "HallusionBench", "MM-Vet"
BENCHMARKS = ("MMBench", *_AFTER_MMBENCH)
COLUMNS = ("MMBench EN", "MMBench CN", *_AFTER_MMBENCH)
Scores = Sequence[Numeric | None]


def _on_100(model: str, scores: Scores) -> dict[str, Term]:
    listed = checks.listed(scores, f"The scores of {quoted(model)}")
    checks.same_length(len(listed), f"scores for {quoted(model)}", len(COLUMNS), "columns")
    terms: dict[str, Term] = {}
    for column, score in zip(COLUMNS, listed, strict=True):
        if score is None or not str(score).strip():
            terms[column] = given(column, Undefined(f"it has no {column} score"))
        else:
            most = 1000 if column == "OCRBench" else 100
            value = checks.number(score, f"{column} of {quoted(model)}", 0, most)
            terms[column] = typed(None, value)
    mmbench = (terms["MMBench EN"] + terms["MMBench CN"]) / 2
    return {**terms, "MMBench": mmbench, "OCRBench": terms["OCRBench"] / 10}


def _mean(model: str, terms: Mapping[str, Term], benchmarks: Sequence[str]) -> Step:
    return step(model, mean([terms[name] for name in benchmarks]), Symbol("Average", model))


def _luck_results(found: Luck, rows: Mapping[str, int]) -> dict[str, Step]:
    results: dict[str, Step] = {}
    for model, (_, stderr, low, high) in found.spreads.items():
        row = rows[model]
        results |= {f"stderr_{row}": stderr, f"low_{row}": low, f"high_{row}": high}
    if lead := next(iter(found.gaps.values()), None):
        results |= {"lead": lead.points, "lead_low": lead.low, "lead_high": lead.high}
    return results


def leaderboard_average(
    models: Mapping[str, Scores],
    *,
    benchmarks: Sequence[str] = BENCHMARKS,
    sizes: Sizes | None = None,
) -> Explanation[Board]:
    """Each model lists its scores as in COLUMNS. Results are `average_1`, `average_2`, …

    `sizes` says how many items the benchmarks have, and gives the averages intervals.
    """
    checks.at_most(len(models), limits.MODELS, "The leaderboard", "models")
    if isinstance(benchmarks, str):
        benchmarks = benchmarks.replace(",", " ").split()
    chosen = [checks.option(name, "A benchmark", BENCHMARKS) for name in dict.fromkeys(benchmarks)]
    if not models or not chosen:
        raise InputError("Give at least one model, and choose at least one benchmark.")
    terms = {model: _on_100(model, scores) for model, scores in models.items()}
    items = checked_sizes(sizes, BENCHMARKS)
    averages = {model: _mean(model, own, chosen) for model, own in terms.items()}
    ranked = {model: averages[model] for model in best_first(averages) if averages[model].defined}
    board = Board(
        chosen=averages,
        official={model: _mean(model, own, BENCHMARKS) for model, own in terms.items()},
        scores={model: {name: own[name] for name in BENCHMARKS} for model, own in terms.items()},
        luck=luck(ranked, terms, chosen, items),
    )
    rows = {model: row for row, model in enumerate(models, 1)}
    keys = {model: f"average_{row}" for model, row in rows.items()}
    results = {keys[model]: average for model, average in averages.items()}
    if board.luck:
        results |= _luck_results(board.luck, rows)
    settings: dict[str, object] = {"benchmarks": chosen}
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
        tell=tell,
        sketch=outline,
    )
