"""The inputs of the text metrics, which are one candidate or a test set, with their references.

nltk takes lists of tokens, and sacreBLEU takes a list (a "stream") for each set of references. Both
look like lists of texts. If an input can be read in two ways that give different scores, the caller
is asked which layout is meant.

The command-line inputs follow, and `with_test_set`, which derives a metric's test-set record.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, TypeVar

from .. import checks, limits
from ..checks import InputError
from ..core.explanation import Arguments, Explanation
from ..core.exploration import Exploration
from ..core.metric import AnyMetric, Practice
from ..core.source import Input, Read, Source
from ..core.values import plural
from ..questions import Option, Question
from ..reading.columns import table_inputs
from ..reading.segments import LINE_INPUTS, SEGMENT_ROLES, read_aligned, read_segments
from ..reading.subsets import SUBSET
from ..reading.tables import read_table
from ..text.matching import each_ngram
from ..text.texts import References, is_list, reference_list
from ..text.tokenizers import has_unspaced_script
from .routes import intakes_of_test_set, link_of_test_set

Detail = TypeVar("Detail")
# A function that scores a candidate and its references, or the same for a whole test set.
Score = Callable[[Any, Any], Explanation[Detail]]

# The keyword for texts from text boxes, flags or files, where each string is a whole text.
AS_TEXTS: Arguments = {"references_as": "texts"}
# In a script without spaces, a string of up to `_SHORT_WORD` characters may always be one word, and
# a string of more than `_LONG_WORD` never is.
_SHORT_WORD, _LONG_WORD = 4, 15
_LAYOUTS = {
    "texts": "each string is a whole text",
    "tokens": "each string is a token, and the tokens are joined with spaces",
    "streams": "each list is a set of references, with one for every candidate",
}


def _is_word(item: object, candidate: object) -> bool:
    if not isinstance(item, str) or len(item.split(maxsplit=1)) > 1:
        return False
    longest = max(_SHORT_WORD, min(len(str(candidate)) // 2, _LONG_WORD))
    return len(item) <= longest or not has_unspaced_script(item)


def _are_words(items: Sequence[object], candidate: object) -> bool:
    return all(_is_word(item, candidate) for item in items)


def _joined(tokens: Sequence[object]) -> str:
    return " ".join(checks.text(token, "A token") for token in tokens)


def _items(references: Any) -> list[Any]:
    """Return the references as a list, which may be as long as a list of tokens."""
    return reference_list(references, limits.ROWS)


def _settled(e: Explanation[Detail]) -> Explanation[Detail]:
    """Add `references_as="texts"` to the inputs, so that scoring them again raises no Question."""
    return replace(e, inputs={**e.inputs, **AS_TEXTS})


def _ask_unless_agreed(
    asks: str,
    layout: str,
    as_texts: Callable[[], Explanation[Detail]],
    otherwise: Callable[[], Explanation[Detail]],
) -> Explanation[Detail]:
    """Score the strings as whole texts, but raise a Question if `layout` gives other results."""
    theirs, ours = (Option(_LAYOUTS[name], {"references_as": name}) for name in (layout, "texts"))
    try:
        other = otherwise()
    except InputError:
        return _settled(as_texts())
    try:
        e = as_texts()
    except InputError:
        raise Question(f"{asks} They cannot be scored as they stand.", [theirs]) from None
    if any(e[key].float_or_none != other[key].float_or_none for key in e.results):
        raise Question(asks, [theirs, ours])
    return _settled(e)


def score_pair(
    score: Score[Detail], candidate: object, references: References, references_as: str | None
) -> Explanation[Detail]:
    """Score one candidate, or raise a Question if its references may be the tokens of one."""
    items: list[Any] = references if type(references) is list else _items(references)
    if references_as is not None:
        checks.option(references_as, "references_as", ["texts", "tokens"])
    if references_as == "tokens":
        return score(candidate, _joined(items))
    if len(items) < 2 or not _are_words(items, candidate):
        return score(candidate, items)
    if references_as == "texts":
        return _settled(score(candidate, items))

    asks = (
        f"Each of the {len(items):,} references is a single word. Are they the tokens of one "
        "reference, or separate references?"
    )
    as_texts, as_tokens = (partial(score, candidate, x) for x in (items, _joined(items)))
    return _ask_unless_agreed(asks, "tokens", as_texts, as_tokens)


def _shared_trigrams(candidate: object, reference: object) -> float:
    """Return the share of character trigrams that two texts have in common."""
    ours, theirs = (set(each_ngram(str(text).lower(), 3)) for text in (candidate, reference))
    return len(ours & theirs) / max(len(ours | theirs), 1)


def _look_like_streams(candidates: list[Any], rows: list[Any]) -> bool:
    """Return whether each list seems to be a set of references, with one for every candidate.

    With as many lists as candidates, the shape fits both layouts. The layout in which the
    references are more similar to their candidates is then chosen.
    """
    size = len(candidates)
    if size < 2 or not 0 < len(rows) <= limits.REFERENCES:
        return False
    if any(isinstance(row, str) or len(row) != size for row in rows):
        return False
    if len(rows) != size:
        return True
    places = list(product(range(size), repeat=2))
    by_row = sum(_shared_trigrams(candidates[i], rows[i][j]) for i, j in places)
    return sum(_shared_trigrams(candidates[i], rows[j][i]) for i, j in places) > by_row + 1e-9


def _are_one_pair(candidates: list[Any], rows: list[Any]) -> bool:
    """Return whether each of the two lists may be the tokens of a single text."""
    fits_a_text = 1 < len(rows) == len(candidates) <= limits.TOKENS
    return fits_a_text and _are_words([*candidates, *rows], "")


def _look_like_tokens(candidates: list[Any], rows: list[Any]) -> bool:
    pairs = zip(rows, candidates, strict=False)
    are_words = all(isinstance(row, list) and _are_words(row, ours) for row, ours in pairs)
    return are_words and len(candidates) == len(rows) and any(len(row) > 1 for row in rows)


def _likely_layout(candidates: list[Any], rows: list[Any]) -> tuple[str, str] | None:
    """Return the layout that the lists may have instead of ours, and the question about it."""
    if _look_like_tokens(candidates, rows):
        return "tokens", (
            "Every reference is a single word. Does each list hold the tokens of one reference, "
            "or separate references?"
        )
    if _look_like_streams(candidates, rows):
        return "streams", (
            f"The references are {plural(len(rows), 'list')} with a text for each of the "
            f"{len(candidates):,} candidates, as sacreBLEU takes them. Here references[i] lists "
            "the references of candidates[i]. Is each list a set of references instead?"
        )
    if _are_one_pair(candidates, rows):
        return "tokens", (
            "Every candidate and every reference is a single word. Are they the tokens of one "
            "pair of texts, or separate segments?"
        )
    return None


def _read_as(layout: str, candidates: list[Any], rows: list[Any]) -> tuple[list[Any], list[Any]]:
    """Convert candidates and references from the given layout to ours."""
    if layout == "streams":
        for stream in map(_items, rows):
            checks.same_length(len(candidates), "candidates", len(stream), "references in a set")
        # In a stream, None or an empty text means that the segment has one reference fewer.
        columns = zip(*map(_items, rows), strict=True)
        return candidates, [[x for x in texts if x not in (None, "")] or [""] for texts in columns]
    if layout == "tokens" and all(isinstance(row, str) for row in rows):
        return [_joined(candidates)], [_joined(rows)]
    if layout == "tokens":
        return candidates, [_joined(_items(row)) for row in rows]
    return candidates, rows


def score_test_set(
    score: Score[Detail], candidates: object, references: object, references_as: str | None
) -> Explanation[Detail]:
    """Score a test set, or raise a Question if it may be in another library's layout."""
    ours = checks.listed(candidates, "The corpus", limits.SEGMENTS)
    rows = [
        _items(row) if type(row) not in (str, list) and is_list(row) else row
        for row in checks.listed(references, "The list of references", limits.SEGMENTS)
    ]
    if not all(isinstance(row, str | list) for row in rows):
        return score(ours, rows)  # The metric names the segment that it cannot take.
    if references_as is not None:
        layout = checks.option(references_as, "references_as", _LAYOUTS)
        e = score(*_read_as(layout, ours, rows))
        return _settled(e) if _likely_layout(e.inputs["candidates"], e.inputs["references"]) else e
    if not (likely := _likely_layout(ours, rows)):
        return score(ours, rows)

    layout, asks = likely
    as_texts, otherwise = (partial(score, *_read_as(x, ours, rows)) for x in ("texts", layout))
    return _ask_unless_agreed(asks, layout, as_texts, otherwise)


CANDIDATE = Input("candidate", "what the model wrote", required=True, flags=["-c", "--candidate"])
REFERENCES = Input(
    "references",
    "what a person wrote; repeat it for several",
    required=True,
    repeated=True,
    flags=["-r", "--reference"],
)
OURS, THEIRS = "the old dog sat on the red mat today", "the old dog lay on the red mat"


def read_flags(**texts: object) -> Read:
    """Return the texts from the command line as arguments. Each flag gives one whole text."""
    return {**texts, **AS_TEXTS}, []


TEXT_PAIR = Source(
    [CANDIDATE, REFERENCES],
    example={"candidate": OURS, "references": [THEIRS, "a dog sat on a mat"]},
    perfect={"candidate": THEIRS, "references": [THEIRS]},
    read=read_flags,
)


def _read_test_set(
    file: bytes,
    reference_files: Sequence[bytes] = (),
    header: bool | None = None,
    ids: bool | None = None,
    join: bool | None = None,
    **columns: str,
) -> Read:
    if reference_files:
        read = read_aligned(file, reference_files, ids, join)
    else:
        read = read_segments(read_table(file, header), **columns)
    return {"candidates": read.candidates, "references": read.references, **AS_TEXTS}, read.notes


_ALIGNED = "line-aligned references; FILE then holds one candidate on each line"
TEST_SET = Source(
    [
        *table_inputs(SEGMENT_ROLES),
        Input("reference_files", _ALIGNED, "file", repeated=True, flags=["-r", "--reference-file"]),
        *LINE_INPUTS,
        SUBSET,
    ],
    example={"candidates": [OURS, "a cat ran off"], "references": [THEIRS, "a cat ran far off"]},
    perfect={"candidates": [OURS, THEIRS], "references": [OURS, THEIRS]},
    read=_read_test_set,
    rows=["candidates", "references"],
)


def with_test_set(
    metric: AnyMetric, score: Callable[..., Explanation[Any]], **differences: Any
) -> AnyMetric:
    """Return the metric's record, with a second one for a test set that is derived from it."""
    derived: dict[str, Any] = {
        "command": f"corpus --metric {metric.name}",
        "source": TEST_SET,
        "diagnostics": replace(metric.diagnostics, preset_difference=None),
        "practice": Practice(),
        "criteria": (),
        "exploration": Exploration(),
        "link": link_of_test_set(metric.name),
        "intakes": intakes_of_test_set(metric.name),
    }
    return replace(metric, test_set=replace(metric, score=score, **derived | differences))
