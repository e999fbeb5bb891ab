"""Slips with BLEU, on a sentence and on a corpus."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean
from typing import Any

from ...overlap.bleu import settings as bleu_settings
from ...overlap.bleu.corpus import corpus_bleu, segment_tally
from ...overlap.bleu.formula import bleu_steps
from ...overlap.bleu.sentence import bleu
from ...overlap.rouge.score import rouge
from ...working.terms import Term, exp, given, ln, mean
from ..family import Arguments, Family, Formula, Redo, Scored, Slips
from .texts import EITHER, each_text, presets_of, switches_of, token_count


def _defaults(preset: str) -> Arguments:
    return {"preset": preset, **presets_of(bleu_settings)[preset]}


def _precisions(e: Scored) -> list[Term]:
    return [e[key] for key in e.results if re.fullmatch(r"p\d", key)]


def _unclipped(e: Scored, _: str) -> Term:
    counts = e.detail
    matches = [len(m.matches) + m.clipped for m in counts.matchings]
    return bleu_steps(counts.tally._replace(matches=matches), counts.settings).bleu.formula


def _words_as_references(e: Scored, _: str) -> Term:
    nltk = replace(bleu_settings.PRESETS["nltk"], max_order=e.settings["max_order"])
    words = e.inputs["references"][0].split() or [""]
    return bleu_steps(segment_tally(e.inputs["candidate"].split(), words, nltk), nltk).bleu.formula


BLEU_ARITHMETIC = [
    Formula(
        "the arithmetic mean of the precisions",
        ["bleu"],
        lambda e, _: e["brevity_penalty"] * mean(_precisions(e)),
    ),
    Formula(
        "log10 inside exp",
        ["bleu"],
        lambda e, _: e["brevity_penalty"] * exp(ln(e["geometric_mean"]) / ln(10)),
    ),
]
BLEU: Slips = [
    *EITHER,
    Redo(
        "strings are given to nltk, which then scores characters",
        lambda e: (
            each_text(e, lambda text: re.sub(r"\s", "␣", text))
            | _defaults("nltk")
            | {"tokenizer": "char"}
        ),
    ),
    Formula("no clipping", ["bleu"], _unclipped),
    Formula(
        "references are nested wrongly for nltk, so each word is a reference",
        ["bleu"],
        _words_as_references,
        heavy=True,
    ),
    *BLEU_ARITHMETIC,
]


def _corpus(rouge_preset: str = "", **arguments: Any) -> Scored:
    return corpus_bleu(**arguments)


def _sentence_mean(preset: str | None) -> Formula:
    def work(e: Scored, _: str) -> Term:
        settings = {name: value for name, value in e.settings.items() if name != "rouge_preset"}
        counts = corpus_bleu(
            **e.inputs, **(settings | _defaults(preset) if preset else settings)
        ).detail
        scores = [bleu_steps(tally, counts.settings).bleu for tally in counts.tallies]
        defined = [float(score) for score in scores if score.defined]
        return given("Σ BLEU", math.fsum(defined)) / given("segments", len(defined))

    return Formula(
        "the mean of sentence scores" + f" from {preset}" * bool(preset), ["bleu"], work, heavy=True
    )


def _mean_of(part: str) -> Formula:
    def work(e: Scored, key: str) -> Term:
        options: Arguments = {"variant": key.removeprefix("mean_rouge"), "preset": "rouge-score"}
        pairs = zip(e.inputs["candidates"], e.inputs["references"], strict=True)
        return given(f"mean {part}", fmean(float(rouge(*pair, **options)[part]) for pair in pairs))

    keys = ["mean_rouge1", "mean_rouge2", "mean_rougeL"]
    return Formula(f"the mean of rouge_score’s {part}", keys, work, heavy=True)


def _nested_by_segment(e: Scored) -> Arguments:
    references = [row[0] for row in e.inputs["references"]]
    return {
        "candidates": e.inputs["candidates"][:1],
        "references": [references],
        **_defaults("sacrebleu-corpus"),
    }


def _not_nested(e: Scored) -> Arguments:
    letters = list(zip(*(row[0] for row in e.inputs["references"]), strict=False))[
        : len(e.inputs["candidates"])
    ]
    return {
        "candidates": e.inputs["candidates"][: len(letters)],
        "references": letters,
        **_defaults("sacrebleu-corpus"),
    }


CORPUS: Slips = [
    Redo(
        "references are nested wrongly for sacrebleu, which then scores only the first segment",
        _nested_by_segment,
    ),
    Redo(
        "references are not nested for sacrebleu, which then takes letters as references",
        _not_nested,
    ),
    Redo(
        "one reference only: the first",
        lambda e: {"references": [row[:1] for row in e.inputs["references"]]},
    ),
    *map(_sentence_mean, (None, "sacrebleu-sentence", "nltk")),
    *map(_mean_of, ("precision", "recall", "f1")),
    *BLEU_ARITHMETIC,
]


def _bleu_settings(e: Scored) -> dict[str, Mapping[Any, str]]:
    orders = {} if e.settings["weights"] else {n: f"BLEU-{n}" for n in (1, 2, 3, 4)}
    return {**switches_of(bleu_settings), "max_order": orders}


_CORPUS = Family(
    _corpus,
    CORPUS,
    presets_of(bleu_settings),
    _bleu_settings,
    ["bleu", "mean_rouge1", "mean_rouge2", "mean_rougeL"],
    lambda e: 2 * sum(map(len, e.inputs["candidates"])) // 5,
)


FAMILIES = {
    "bleu": Family(bleu, BLEU, presets_of(bleu_settings), _bleu_settings, ["bleu"], token_count),
    "corpus": _CORPUS,
    "corpus_bleu": _CORPUS,
}
