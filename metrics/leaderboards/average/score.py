"""The OpenCompass multimodal average: the plain mean of eight benchmarks, each on 0–100."""

from collections.abc import Mapping, Sequence

from ... import checks, limits
from ...checks import InputError, Numeric, quoted
from ...working.explanation import Explanation
from ...working.terms import Step, Symbol, Term, given, mean, step, typed
from ...working.values import Undefined
from .outline import outline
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


def leaderboard_average(
    models: Mapping[str, Scores], *, benchmarks: Sequence[str] = BENCHMARKS
) -> Explanation[Board]:
    """Each model lists its scores as in COLUMNS. Results are `average_1`, `average_2`, …"""
    checks.at_most(len(models), limits.MODELS, "The leaderboard", "models")
    if isinstance(benchmarks, str):
        benchmarks = benchmarks.replace(",", " ").split()
    chosen = [checks.option(name, "A benchmark", BENCHMARKS) for name in dict.fromkeys(benchmarks)]
    if not models or not chosen:
        raise InputError("Give at least one model, and choose at least one benchmark.")
    terms = {model: _on_100(model, scores) for model, scores in models.items()}
    board = Board(
        chosen={model: _mean(model, own, chosen) for model, own in terms.items()},
        official={model: _mean(model, own, BENCHMARKS) for model, own in terms.items()},
        scores={model: {name: own[name] for name in BENCHMARKS} for model, own in terms.items()},
    )
    keys = {model: f"average_{row}" for row, model in enumerate(models, 1)}
    return Explanation(
        metric="leaderboard_average",
        title="A leaderboard’s average",
        inputs={"models": dict(models)},
        settings={"benchmarks": chosen},
        results={keys[model]: average for model, average in board.chosen.items()},
        headline=[keys[model] for model in best_first(board.chosen)[:4]],
        detail=board,
        tell=tell,
        sketch=outline,
    )
