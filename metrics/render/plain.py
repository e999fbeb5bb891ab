"""Results and evidence as unstyled tables, for the formats that cannot highlight."""

from collections.abc import Sequence

from ..core import evidence as shown
from ..core import values
from ..core.deferred import Mapped
from ..core.evidence import Cell, Evidence, Table
from ..core.exercise import Worksheet
from ..core.explanation import Explanation, Stage

MOST_TOKENS = 200
ANSWER_LINE = "Your answer:"
_BRACKETS = {"matched": "[{}]", "clipped": "({})", "unmatched": "{}"}
_BRACKETS |= {"kept": "{}", "substituted": "[{}]", "deleted": "({})", "inserted": "{{{}}}"}


def out_of_100(e: Explanation[object]) -> str:
    """Return the first result on the 0–100 scale if that is customary for it, and otherwise ""."""
    return values.out_of_100(e[e.headline[0]].value) if e.out_of_100 else ""


def headed(e: Explanation[object]) -> list[tuple[str, Stage]]:
    """Return each stage with its numbered heading. An exercise's title already has a number."""
    if isinstance(e.detail, Worksheet):
        return [(stage.title, stage) for stage in e.stages]
    return [(f"{number}. {stage.title}", stage) for number, stage in enumerate(e.stages, 1)]


def leaves_room(e: Explanation[object]) -> bool:
    """Say whether this is a question sheet, which leaves room to work after each stage."""
    return isinstance(e.detail, Worksheet) and not e.detail.is_key


def results_table(e: Explanation[object]) -> Table:
    rows = [[e[key].title, e[key].in_full] for key in e.headline]
    if scaled := out_of_100(e):
        rows[0][1] += f" ({scaled})"
    return Table(("Result", "Value"), rows)


def _line(units: Sequence[str], separator: str = " ") -> str:
    rest = f" … and {len(units) - MOST_TOKENS:,} more" if len(units) > MOST_TOKENS else ""
    return separator.join(units[:MOST_TOKENS]) + rest


def _marked(passage: shown.Passage) -> list[str]:
    return [
        _BRACKETS[mark.state].format(" ".join(passage.tokens[i] for i in mark.positions))
        for mark in passage.marks
    ]


def _kept_and_dropped(pieces: Sequence[shown.Piece]) -> list[str]:
    return [_line([p.text for p in pieces if p.kept is kept]) for kept in (True, False)]


def _with_nats(tokens: Sequence[shown.ShadedToken]) -> str:
    def written(index: int) -> str:
        text, nats, _ = tokens[index]
        return f"{text.strip()} ({'context' if nats is None else values.decimal(nats, 1)})"

    return _line(Mapped(written, len(tokens)))


def _side(evidence: shown.Alignment, side: str) -> str:
    tokens = [(edit.kind, getattr(edit, side)) for edit in evidence.edits]
    return _line([_BRACKETS[kind].format(token.strip() or "·") for kind, token in tokens if token])


def as_table(evidence: Evidence) -> Table:
    match evidence:
        case Table():
            return evidence
        case shown.Picture() | shown.Chart():
            return evidence.table
        case shown.Tokens():
            rows = [(label, *_kept_and_dropped(pieces)) for label, pieces in evidence.texts]
            return Table(("Text", "Tokens", "Dropped"), rows, kind="words")
        case shown.ShadedTexts():
            shaded = [(str(n), _with_nats(text)) for n, text in enumerate(evidence.texts, 1)]
            return Table(("Text", "Tokens, with their surprisal in nats"), shaded, kind="words")
        case shown.Alignment():
            sides = [(side.title(), _side(evidence, side)) for side in ("reference", "candidate")]
            columns = evidence.label or "Text", f"Each {evidence.unit}"
            return Table(columns, sides, "[substituted] (deleted) {inserted}", "words")
        case shown.Highlights():
            separator = " " if evidence.width == 1 and not evidence.pairs else " · "
            marked = [(p.label, _line(_marked(p), separator)) for p in evidence.passages]
            return Table(("Text", f"Each {evidence.unit}"), marked, "[matched] (clipped)", "words")


def cells(table: Table) -> list[list[str]]:
    """Return a table's header and rows, with each cell as a one-line string."""
    return [
        [" ".join((cell.text if isinstance(cell, Cell) else cell).split()) for cell in row]
        for row in [table.columns, *table.rows]
    ]
