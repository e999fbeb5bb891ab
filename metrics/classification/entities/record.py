from ...reading.tagged import TAG_ROLES, read_tag_table, read_tagged
from ...working.metric import SCORE, Metric
from ...working.settings import Alternatives, Switch
from ...working.slips import COMMON
from ...working.source import Input, Read, Source
from .exercise import exercise, harder
from .mistakes import mistakes
from .printout import clues
from .score import entities
from .slips import SLIPS
from .snippet import snippets


def _read(file: bytes, **columns: str) -> Read:
    return read_tagged(read_tag_table(file), **columns)


_READINGS: Alternatives = {
    True: "a span that breaks the scheme is dropped",
    False: 'seqeval’s default, which its f1_score keeps under mode="strict" if given no scheme',
}
_GOLD = [["B-PER", "I-PER", "O", "B-LOC"], ["B-ORG", "I-ORG", "O", "O"], ["O", "B-LOC", "O", "O"]]
_GUESS = [["B-PER", "O", "O", "B-LOC"], ["B-ORG", "I-ORG", "O", "B-LOC"], ["O", "I-LOC", "O", "O"]]
ENTITIES = Metric(
    score=entities,
    title="entity F1",
    summary="precision, recall and F1 of tagged spans",
    source=Source(
        [
            Input("file", "CoNLL columns, lists of tags, or a table of either", "file"),
            *(Input(role.keyword, f"the column of the {role.meaning}") for role in TAG_ROLES),
        ],
        example={"actual": _GOLD, "predicted": _GUESS},
        perfect={"actual": _GOLD, "predicted": _GOLD},
        read=_read,
        rows=["actual", "predicted"],
        syntax=r"O$|[BI]-",
    ),
    settings=[
        Switch(
            "strict",
            "Strict: drop a span that breaks the scheme, as one that starts with I- does",
            "the lenient reading, in which I- can begin an entity",
            default=False,
            tries=lambda e: _READINGS,
            rarity=COMMON,
        )
    ],
    results={".*": SCORE},
    usual=["f1", "precision", "recall", "token_accuracy"],
    slips=SLIPS,
    clues=clues,
    size=lambda e: e.detail.starts[-1] // 5 + 5 * len(e.detail.by_type()),
    exercise=exercise,
    harder=harder,
    mistakes=mistakes,
    snippets=snippets,
)
