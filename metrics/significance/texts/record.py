"""The record of the paired bootstrap."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from ...core.budget import FORMULA
from ...core.explanation import Arguments, Explanation
from ...core.metric import SCORE, Diagnostics, Metric, Result
from ...core.mistakes import COMMON, FormulaMistake
from ...core.routes import Link
from ...core.settings import Choice, Presets, Setting, Typed, values
from ...core.source import Input, Read, Source
from ...overlap.records import TEST_SETS
from ...reading.decoding import Content
from ...reading.segments import LINE_INPUTS, read_aligned
from ...reading.writing import as_json
from ..gap import GAP_RESULTS, about
from .bootstrap import TESTS, Resampled
from .score import RESAMPLES, SEED, corpus_difference


def read_texts(
    a: Content,
    b: Content,
    reference_files: Sequence[Content],
    ids: bool | None = None,
    join: bool | None = None,
) -> Read:
    sides = []
    for name, candidates in ("A", a), ("B", b):
        with about(f"System {name}"):
            sides.append(read_aligned(candidates, reference_files, ids, join))
    of_a, of_b = sides
    texts = {"candidates_a": of_a.candidates, "candidates_b": of_b.candidates}
    return {**texts, "references": of_a.references}, list(dict.fromkeys(of_a.notes + of_b.notes))


def _borrowed_settings() -> list[Setting]:
    """Return the settings of all the text metrics, without defaults, which each metric supplies.

    Of these settings, `why` tries only the presets.
    """
    borrowed: dict[str, Setting] = {}
    for name, metric in TEST_SETS.items():
        for setting in metric.settings:
            own = replace(setting, default=None, along={"metric": name}, in_code=(), effect=None)
            own = (
                replace(own, offers={})
                if isinstance(own, Presets)
                else replace(own, tries=values())
            )
            borrowed.setdefault(setting.name, own)
    return list(borrowed.values())


METRIC = Choice(
    "metric",
    "Metric",
    {name: metric.heading for name, metric in TEST_SETS.items()},
    default="bleu",
    tries=values(),
)
RESAMPLING = [
    Choice("test", "Significance test", TESTS, default="percentile", rarity=COMMON),
    Typed("seed", "Random seed", default=SEED),
    Typed("resamples", "Number of resamples", default=RESAMPLES),
]


def _size(e: Explanation[Resampled]) -> int:
    """Estimate the cost of running the test again.

    Both systems are counted, and then each resample draws every segment and applies the formula.
    """
    resampled = e.detail
    # BLEU's shortcut covers only the plain case, so the estimate assumes the full formula.
    formula = FORMULA // 3 if resampled.a.key == "bleu" else 2
    resample = 2 * formula + len(resampled.a.counts) // 300
    return 2 * resampled.metric.diagnostics.size(resampled.scored[0]) + resample * len(
        resampled.gaps
    )


_DOG, _TRAIN = (
    "the old dog lay on the red mat all day",
    "we took the early train to the coast in May",
)


def _link_keys(e: Explanation[object]) -> Arguments:
    sets = list(zip_longest(*e.inputs["references"], fillvalue=""))
    sides = {name: e.inputs[name] for name in ("candidates_a", "candidates_b")}
    sides |= {f"references{n if n > 1 else ''}": texts for n, texts in enumerate(sets, 1)}
    lists = {key: as_json(texts) for key, texts in sides.items()}
    return {"source": "texts", **lists, "reference_sets": len(sets)}


CORPUS_DIFFERENCE = Metric(
    score=corpus_difference,
    title="two systems’ texts",
    summary="the difference between two systems’ texts, by paired bootstrap",
    command="difference --reference_files",
    source=Source(
        [
            Input("a", "one candidate on each line", "file", positional=True),
            Input("b", "the same for the other system", "file", positional=True),
            Input(
                "reference_files",
                "line-aligned references; A and B are then two systems’ texts",
                "file",
                repeated=True,
                flags=["-r", "--reference-file"],
            ),
            *LINE_INPUTS,
        ],
        example={
            "candidates_a": [
                _DOG,
                _TRAIN,
                _DOG.replace("red", "blue"),
                _TRAIN.replace("May", "June"),
            ],
            "candidates_b": [
                _DOG.replace("the red", "a blue"),
                _TRAIN.replace("to the coast", "up north"),
                _DOG,
                _TRAIN.replace("early train", "late bus"),
            ],
            "references": [_DOG, _TRAIN] * 2,
        },
        perfect={
            "candidates_a": [_DOG, _TRAIN],
            "candidates_b": ["no word of this is right"] * 2,
            "references": [_DOG, _TRAIN],
        },
        read=read_texts,
    ),
    settings=[METRIC, *RESAMPLING, *_borrowed_settings()],
    results={
        # An error rate has no upper bound, and nor has a gap between two.
        "score_a|score_b": Result(high=math.inf, better=None),
        "difference|low|high": Result(-math.inf, math.inf, better=None),
        "p_value": GAP_RESULTS["p_value"],
        "a_ahead": SCORE,
    },
    usual=["p_value", "difference", "a_ahead"],
    mistakes=[
        FormulaMistake(
            "the difference is B minus A, not A minus B",
            ["difference"],
            lambda e, _: -e["difference"],
        ),
        FormulaMistake(
            "the test is one-sided: it counts the resamples that A does not win",
            ["p_value"],
            lambda e, _: 1 - e["a_ahead"],
            rarity=COMMON,
        ),
    ],
    diagnostics=Diagnostics(
        size=_size,
        hint=lambda e, number: "Another seed or number of resamples changes a p-value slightly.",
    ),
    link=Link(
        "difference",
        _link_keys,
        {"a": "candidates_a", "b": "candidates_b", "reference_files": "references"},
    ),
)
