"""Slips with BLEU, on a sentence and on a corpus."""

import re
from dataclasses import replace

from ...working.explanation import Arguments, Explanation
from ...working.slips import Detail, FormulaSlip, InputSlip, Slips
from ...working.terms import Term, exp, ln, mean
from ..pooling import segment_mean
from ..slips import each_text, wrong_texts
from .corpus import corpus_bleu, segment_tally
from .counts import BleuCounts
from .formula import bleu_steps
from .settings import PRESET, PRESETS, bleu_keywords


def _defaults(preset: str) -> dict[str, object]:
    return {"preset": preset, **PRESET.bundles[preset]}


def _plain_mean(e: Explanation[object], _: str) -> Term:
    return e["brevity_penalty"] * mean([e[key] for key in e.results if re.fullmatch(r"p\d", key)])


def _log10(e: Explanation[object], _: str) -> Term:
    return e["brevity_penalty"] * exp(ln(e["geometric_mean"]) / ln(10))


def _wrong_means() -> Slips[Detail]:
    return [
        FormulaSlip("the arithmetic mean of the precisions", ["bleu"], _plain_mean),
        FormulaSlip("log10 inside exp", ["bleu"], _log10),
    ]


def _as_characters(e: Explanation[BleuCounts]) -> Arguments:
    texts = each_text(e, lambda text: re.sub(r"\s", "␣", text))
    return texts | _defaults("nltk") | {"tokenizer": "char"}


def _unclipped(e: Explanation[BleuCounts], _: str) -> Term:
    counts = e.detail
    matches = [len(m.matches) + m.clipped for m in counts.matchings]
    return bleu_steps(counts.tally._replace(matches=matches), counts.settings).bleu.formula


def _words_as_references(e: Explanation[BleuCounts], _: str) -> Term:
    nltk = replace(PRESETS["nltk"], max_order=e.settings["max_order"])
    words = e.inputs["references"][0].split() or [""]
    return bleu_steps(segment_tally(e.inputs["candidate"].split(), words, nltk), nltk).bleu.formula


_NESTED = "references are nested wrongly for nltk, so each word is a reference"
SLIPS: Slips[BleuCounts] = [
    *wrong_texts(),
    InputSlip("strings are given to nltk, which then scores characters", _as_characters),
    FormulaSlip("no clipping", ["bleu"], _unclipped),
    FormulaSlip(_NESTED, ["bleu"], _words_as_references, heavy=True),
    *_wrong_means(),
]


def _first_references(e: Explanation[object]) -> list[str]:
    return [row[0] for row in e.inputs["references"]]


def _nested_by_segment(e: Explanation[object]) -> Arguments:
    texts = {"candidates": e.inputs["candidates"][:1], "references": [_first_references(e)]}
    return texts | _defaults("sacrebleu-corpus")


def _not_nested(e: Explanation[object]) -> Arguments:
    letters = zip(*_first_references(e), strict=False)
    pairs = list(zip(e.inputs["candidates"], letters, strict=False))
    texts = {"candidates": [ours for ours, _ in pairs], "references": [row for _, row in pairs]}
    return texts | _defaults("sacrebleu-corpus")


def _sentence_mean(preset: str | None) -> FormulaSlip[Detail]:
    def work(e: Explanation[Detail], _: str) -> Term:
        settings = {**bleu_keywords(e.settings), **(_defaults(preset) if preset else {})}
        scores = corpus_bleu(**e.inputs, **settings).detail.each("bleu")
        return segment_mean("BLEU", scores).formula

    whose = f" from {preset}" if preset else ""
    return FormulaSlip(f"the mean of sentence scores{whose}", ["bleu"], work, heavy=True)


def corpus_slips() -> Slips[Detail]:
    return [
        InputSlip(
            "references are nested wrongly for sacrebleu, which then scores only the first segment",
            _nested_by_segment,
        ),
        InputSlip(
            "references are not nested for sacrebleu, which then takes letters as references",
            _not_nested,
        ),
        InputSlip("one reference only: the first", lambda e: {"references": _first_references(e)}),
        *(_sentence_mean(preset) for preset in (None, "sacrebleu-sentence", "nltk")),
        *_wrong_means(),
    ]


def hint(number: float) -> str:
    if not 0 < number < 1e-70:
        return ""
    return (
        "A value this tiny is nltk’s stand-in for 0: about e-78, e-155 or e-231 for one, "
        "two or three unmatched orders."
    )
