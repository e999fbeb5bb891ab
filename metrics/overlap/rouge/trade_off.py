"""The chart of ROUGE's precision against its recall, as the candidate is cut shorter or padded."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ...core.evidence import Chart, Table
from ...core.explanation import Stage
from ...core.values import decimal, plural
from ...text.texts import Text
from ...text.tokenizers import Tokenizer
from .formula import RougeWorking, Scores
from .settings import RougeSettings

WorkOut = Callable[[Text, list[Text], RougeSettings], RougeWorking]
_CUTS, _PADDINGS = 8, 4
# Each point scores the texts again, so longer texts than these get only their own point.
_MOST_TOKENS = {"N": 1_000, "L": 1_000, "Lsum": 400, "W": 200, "S": 150, "SU": 150}


class Point(NamedTuple):
    """The scores of the candidate at one length. `change` is "cut", "padded" or "" for neither."""

    change: str
    length: int
    precision: float
    recall: float
    f1: float


def _resized(w: RougeWorking, length: int) -> Text:
    """Return the candidate's first `length` tokens, padded with a word that no reference has."""
    tokens = w.candidate.tokens
    lines = [" ".join(tokens[line.start : min(line.stop, length)]) for line in w.candidate.lines]
    taken = {token for text in w.references for token in text.tokens}
    unrelated = next(word for word in map(str, count()) if word not in taken)
    padding = f" {unrelated}" * (length - len(tokens))
    return Text(w.candidate.label, "\n".join(lines) + padding, Tokenizer("whitespace", False))


def _point(change: str, length: int, scores: Scores) -> Iterator[Point]:
    if all(score.defined and not score.replaces for score in scores):
        yield Point(change, length, float(scores.precision), float(scores.recall), float(scores.f1))


def _changed(w: RougeWorking, work_out: WorkOut) -> Iterator[Point]:
    size = len(w.candidate)
    lengths = {size * n // _CUTS for n in range(1, _CUTS)}
    lengths |= {size + size * n // _PADDINGS for n in range(1, _PADDINGS + 1)}
    for length in sorted(lengths - {0, size}):
        scores = work_out(_resized(w, length), w.references, w.settings).scores
        yield from _point("cut" if length < size else "padded", length, scores)


def _label(point: Point, text: str) -> dict[str, object]:
    return {**point._asdict(), "label": text}


def _chart(own: Point, changed: Sequence[Point], item: str) -> Chart:
    labels, paths = [_label(own, "this candidate")], []
    for change, farthest in ("cut", min), ("padded", max):
        if path := [point for point in changed if point.change == change]:
            paths += [*path, own._replace(change=change)]
            end = farthest(path, key=lambda point: point.length)
            labels.append(_label(end, f"{change} to {plural(end.length, item)}"))
    points = sorted([own, *changed], key=lambda point: point.length)
    rows = [(f"{x.length:,}", *map(decimal, (x.precision, x.recall, x.f1))) for x in points]
    return Chart(
        "score_curves.cut_or_padded",
        {"point": [own._asdict()], "paths": [x._asdict() for x in paths], "labels": labels},
        "Precision against recall as the candidate is cut shorter or padded with unrelated words",
        Table(("tokens in the candidate", "precision", "recall", "F1"), rows),
    )


def trade_off_stage(w: RougeWorking, work_out: WorkOut) -> Stage | None:
    """Return the stage with the chart, or None if the candidate's own scores are undefined."""
    if not (own := next(_point("", len(w.candidate), w.scores), None)):
        return None
    is_short = sum(map(len, [w.candidate, *w.references])) <= _MOST_TOKENS[w.settings.family]
    changed = list(_changed(w, work_out)) if is_short and own.f1 else []
    says = "The large point is this candidate. A perfect one would be at the top right."
    if changed:
        says += (
            " Each small point is the same candidate at another length. Cutting words from its end "
            "(the solid line) loses matches, so recall falls; precision rises only when an "
            "unmatched word goes. Padding it with unrelated words (the dashed line) leaves recall "
            "as it is, and lowers precision."
        )
    chart = _chart(own, changed, w.candidate.item)
    return Stage("Plot precision against recall", says, evidence=[chart], key="trade_off")
