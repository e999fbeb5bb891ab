"""The OpenCompass multimodal average: the plain mean of eight benchmarks, each on 0–100."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .. import checks, limits
from ..checks import InputError, Numeric, quoted
from ..working.evidence import Cell, Row, Table
from ..working.explanation import Explanation, Stage, Story
from ..working.terms import Step, Symbol, Term, given, mean, step, typed
from ..working.values import Undefined, joined, plural

BENCHMARKS = (
    "MMBench",
    "MMStar",
    "MMMU",
    "MathVista",
    "OCRBench",
    "AI2D",
    "HallusionBench",
    "MM-Vet",
)
COLUMNS = ("MMBench EN", "MMBench CN", *BENCHMARKS[1:])
Scores = Sequence[Numeric | None]


class Board(NamedTuple):
    """Each model's average over the chosen benchmarks, and over all eight."""

    chosen: dict[str, Step]
    official: dict[str, Step]


def _on_100(model: str, scores: Scores) -> dict[str, Term]:
    listed = checks.listed(scores, f"The scores of {quoted(model)}")
    checks.same_length(len(listed), f"scores for {quoted(model)}", len(COLUMNS), "columns")
    terms: dict[str, Term] = {}
    for column, score in zip(COLUMNS, listed, strict=True):
        if score is None or not str(score).strip():
            terms[column] = given(column, Undefined(f"it has no {column} score"))
        else:
            most = 1000 if column == "OCRBench" else 100
            terms[column] = typed(
                None, checks.number(score, f"{column} of {quoted(model)}", 0, most)
            )
    mmbench = (terms["MMBench EN"] + terms["MMBench CN"]) / 2
    return {**terms, "MMBench": mmbench, "OCRBench": terms["OCRBench"] / 10}


def _mean(model: str, terms: Mapping[str, Term], benchmarks: Sequence[str]) -> Step:
    return step(model, mean([terms[name] for name in benchmarks]), Symbol("Average", model))


def leaderboard_average(
    models: Mapping[str, Scores], *, benchmarks: Sequence[str] = BENCHMARKS
) -> Explanation[Board]:
    """Each model lists its scores as in COLUMNS. Results are `average_1`, `average_2`, …"""
    checks.at_most(len(models), limits.MODELS, "The leaderboard", "models")
    chosen = [checks.option(name, "A benchmark", BENCHMARKS) for name in dict.fromkeys(benchmarks)]
    if not models or not chosen:
        raise InputError("Give at least one model, and choose at least one benchmark.")
    terms = {model: _on_100(model, scores) for model, scores in models.items()}
    board = Board(
        *({m: _mean(m, t, names) for m, t in terms.items()} for names in (chosen, BENCHMARKS))
    )
    results = {f"average_{n}": average for n, average in enumerate(board.chosen.values(), 1)}
    return Explanation(
        metric="leaderboard_average",
        title="A leaderboard’s average",
        inputs={"models": dict(models)},
        settings={"benchmarks": chosen},
        results=results,
        headline=list(results)[:4],
        detail=board,
        tell=_tell,
    )


def _ranks(averages: Mapping[str, Step]) -> dict[str, int]:
    known = {model: average.number for model, average in averages.items() if average.defined}
    return {model: 1 + sum(other > own for other in known.values()) for model, own in known.items()}


def ranking_table(board: Board) -> Table:
    now, official = _ranks(board.chosen), _ranks(board.official)
    rows: list[Row] = []
    for model in sorted(board.chosen, key=lambda model: now.get(model, len(board.chosen) + 1)):
        average = f"{float(board.chosen[model]):.1f}" if model in now else "empty"
        rank = Cell(str(now.get(model, "–")), "chosen" * (now.get(model) != official.get(model)))
        rows.append([model, average, rank, str(official.get(model, "–"))])
    return Table(("model", "average", "rank", "rank on all eight"), rows)


def _tell(e: Explanation[Board]) -> Story:
    now, official = ([m for m, rank in _ranks(side).items() if rank == 1] for side in e.detail)
    count = len(e.settings["benchmarks"])
    reading = (
        f"Averaged over {plural(count, 'benchmark')}, first place goes to {joined(now) or 'nobody'}"
    )
    if official and official != now:
        reading += f"; on all eight it goes to {joined(official)}"
    says = (
        "MMBench is the mean of its English and Chinese scores. OCRBench counts to 1,000, so it is "
        "divided by 10. Then every benchmark weighs the same, and the board shows one decimal. "
        "One missing score leaves the average empty."
    )
    stage = Stage(
        f"Average {joined(e.settings['benchmarks'], most=8)}", says, list(e.results.values())
    )
    rank = Stage(
        "Rank the models",
        "A rank that depends on your choice is marked.",
        evidence=[ranking_table(e.detail)],
    )
    return Story(f"{reading}.", [stage, rank])
