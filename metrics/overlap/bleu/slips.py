"""Slips with BLEU, on a sentence and on a corpus."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...text.matching import each_ngram
from ...working.batches import batch_slips
from ...working.budget import FORMULA
from ...working.explanation import Arguments, Explanation
from ...working.slips import COMMON, RARE, USUAL, Detail, FormulaSlip, InputSlip, Slips
from ...working.terms import Term, exp, ln, mean
from ..cost import every_text
from ..pooling import segment_mean
from ..slips import each_text, first_references_only, subword_marks, swapped_sets, wrong_texts
from ..special_tokens import special_tokens
from .corpus import segment_tallies
from .counts import BleuCounts
from .formula import bleu_steps
from .rescoring import Recounted
from .settings import PRESETS, defaults_of

_NLTK_OPTIONS = "smoothing", "weights", "max_order"
_CHARACTERS = "strings are given to nltk, which then scores characters"


def _plain_mean(e: Explanation[object], _: str) -> Term:
    return e["brevity_penalty"] * mean([e[key] for key in e.results if re.fullmatch(r"p\d", key)])


def _wrong_base(base: int, in_code: bool) -> FormulaSlip[Detail]:
    def work(e: Explanation[Detail], _: str) -> Term:
        return e["brevity_penalty"] * exp(ln(e["geometric_mean"]) / ln(base))

    return FormulaSlip(f"log{base} inside exp", ["bleu"], work, rarity=RARE, in_code=in_code)


def _wrong_means() -> Slips[Any]:
    return [
        FormulaSlip("the arithmetic mean of the precisions", ["bleu"], _plain_mean, rarity=RARE),
        _wrong_base(10, in_code=False),
        _wrong_base(2, in_code=True),
    ]


def _as_characters(e: Explanation[Any]) -> Arguments:
    """Spaces are characters too, so each becomes a sign that the tokenizer keeps."""
    texts = each_text(e, lambda text: re.sub(r"\s", "␣", text))
    return texts | defaults_of("nltk") | {"tokenizer": "char"}


def _unclipped(e: Explanation[Any], _: str) -> Term:
    settings = e.detail.settings
    if isinstance(e.detail, BleuCounts):
        texts = [text.tokens for text in (e.detail.candidate, *e.detail.references)]
    else:
        texts = list(map(settings.tokenizing.tokens, every_text(e)))
    ours, *theirs = texts
    [tally], matches = segment_tallies([texts], settings), []
    for n in range(1, len(tally.matches) + 1):
        known = {gram for reference in theirs for gram in each_ngram(reference, n)}
        matches.append(sum(gram in known for gram in each_ngram(ours, n)))
    return bleu_steps(tally._replace(matches=matches), settings).bleu.formula


def _words_as_references(e: Explanation[BleuCounts], _: str) -> Term:
    nltk = replace(PRESETS["nltk"], max_order=e.settings["max_order"])
    words = e.inputs["references"][0].split() or [""]
    [tally] = segment_tallies([[e.inputs["candidate"].split(), *words]], nltk)
    return bleu_steps(tally, nltk).bleu.formula


_NESTED = "references are nested wrongly for nltk, so each word is a reference"
SLIPS: Slips[BleuCounts] = [
    *wrong_texts(),
    InputSlip(_CHARACTERS, _as_characters, goes_with=_NLTK_OPTIONS),
    subword_marks,
    special_tokens,
    FormulaSlip("no clipping", ["bleu"], _unclipped, rarity=RARE),
    FormulaSlip(_NESTED, ["bleu"], _words_as_references, heavy=True),
    *_wrong_means(),
]


def _first_references(e: Explanation[object]) -> list[str]:
    return [row[0] for row in e.inputs["references"]]


def _nested_by_segment(e: Explanation[object]) -> Arguments:
    texts = {"candidates": e.inputs["candidates"][:1], "references": [_first_references(e)]}
    return texts | defaults_of("sacrebleu-corpus")


def _not_nested(e: Explanation[object]) -> Arguments:
    letters = zip(*_first_references(e), strict=False)
    pairs = list(zip(e.inputs["candidates"], letters, strict=False))
    texts = {"candidates": [ours for ours, _ in pairs], "references": [row for _, row in pairs]}
    return texts | defaults_of("sacrebleu-corpus")


def _sentence_mean(e: Explanation[Recounted], _: str) -> Term:
    """Return the mean as the libraries give it, which score a short candidate as 0."""
    return segment_mean("BLEU", [score or 0 for score in e.detail.batches(1)]).formula


def _batches(e: Explanation[Recounted], _: str, size: int) -> Iterator[float | None]:
    return e.detail.batches(size)


def _means(e: Explanation[Any]) -> Iterator[FormulaSlip[Any]]:
    """Scores of parts of the test set, averaged, where their counts should have been added up."""
    segments = len(e.inputs["candidates"])
    mean_of = FormulaSlip(
        "the mean of sentence scores", ["bleu"], _sentence_mean, cost=FORMULA * segments, under={}
    )
    yield mean_of
    for preset in "sacrebleu-sentence", "nltk", "evaluate", "torchmetrics":
        yield replace(
            mean_of,
            description=f"{mean_of.description} from {preset}",
            under=defaults_of(preset),
            rarity=USUAL if preset.startswith(("sacrebleu", "nltk")) else RARE,
            goes_with=["smoothing", "tokenizer"] if preset == "nltk" else [],
        )
    yield replace(
        mean_of,
        description=f"the mean of sentence scores, where {_CHARACTERS}",
        under=_as_characters(e),
        goes_with=["smoothing"],
    )
    for slip in batch_slips(segments, ["bleu"], _batches, FORMULA, "segments"):
        yield replace(slip, under={}, goes_with=["preset"], rarity=slip.rarity + COMMON)


def corpus_slips() -> Slips[Any]:
    return [
        InputSlip(
            "references are nested wrongly for sacrebleu, which then scores only the first segment",
            _nested_by_segment,
        ),
        InputSlip(
            "references are not nested for sacrebleu, which then takes letters as references",
            _not_nested,
        ),
        InputSlip("one reference only: the first", first_references_only, goes_with=["preset"]),
        InputSlip("candidates and references are swapped", swapped_sets, rarity=RARE),
        InputSlip(_CHARACTERS, _as_characters, goes_with=_NLTK_OPTIONS),
        subword_marks,
        special_tokens,
        _means,
        *_wrong_means(),
    ]


def hint(e: Explanation[object], number: float) -> str:
    if not 0 < number < 1e-70:
        return ""
    return (
        "A value this tiny is nltk’s stand-in for 0: about e-78, e-155 or e-231 for one, "
        "two or three unmatched orders."
    )
