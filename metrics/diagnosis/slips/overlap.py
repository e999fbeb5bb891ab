"""Slips with BLEU and ROUGE."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from operator import add
from statistics import fmean
from typing import Any

from ... import limits
from ...overlap.bleu import settings as bleu_settings
from ...overlap.bleu.corpus import corpus_bleu, segment_tally
from ...overlap.bleu.formula import bleu_steps
from ...overlap.bleu.sentence import bleu
from ...overlap.matching import each_ngram
from ...overlap.rouge import settings as rouge_settings
from ...overlap.rouge.score import rouge
from ...working.terms import Term, exp, given, ln
from ..family import Arguments, Family, Formula, Redo, Scored, Slips, unexplained
from .classification import F1_SLIPS


def _presets(module: Any) -> dict[str, Arguments]:
    return {
        name: {switch: getattr(preset, switch) for switch in module.SWITCHES}
        for name, preset in module.PRESETS.items()
    }


def _switches(module: Any) -> dict[str, Mapping[Any, str]]:
    return {
        name: options or unexplained([True, False]) for name, options in module.SWITCHES.items()
    }


def _defaults(preset: str) -> Arguments:
    return {"preset": preset, **_presets(bleu_settings)[preset]}


def _each_text(e: Scored, change: Callable[[str], str]) -> Arguments:
    return {
        "candidate": change(e.inputs["candidate"]),
        "references": list(map(change, e.inputs["references"])),
    }


def _only_reference(number: int) -> Redo:
    def changes(e: Scored) -> Arguments | None:
        references = e.inputs["references"]
        return (
            {"references": [references[number - 1]]} if len(references) >= max(number, 2) else None
        )

    return Redo(f"one reference only: number {number}", changes)


EITHER = [
    Redo(
        "candidate and reference are swapped",
        lambda e: {"candidate": e.inputs["references"][0], "references": [e.inputs["candidate"]]},
    ),
    *map(_only_reference, range(1, limits.REFERENCES + 1)),
]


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
        lambda e, _: e["brevity_penalty"] * (reduce(add, _precisions(e)) / len(_precisions(e))),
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
            _each_text(e, lambda text: re.sub(r"\s", "␣", text))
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


def _as_sets(own_tokens: bool) -> Callable[[Scored, str], Term | None]:
    """The PyPI package `rouge` keeps case, ends a sentence at a full stop, and ignores repeats."""

    def work(e: Scored, key: str) -> Term | None:
        variant = e.settings["variant"]
        if variant[0] not in "123456789L":
            return None
        if own_tokens:
            texts = _each_text(e, lambda text: text.replace("\n", " ").replace(".", "\n"))
            e = rouge(
                **texts,
                variant="Lsum" if variant[0] == "L" else variant,
                tokenizer="whitespace",
                lowercase=False,
            )
        order = int(variant) if variant.isdecimal() else 1
        ours, theirs = (
            set(each_ngram(t.tokens, order)) for t in (e.detail.candidate, e.detail.references[0])
        )
        shared: set[Any] = ours & theirs
        if not variant.isdecimal():
            marked = e.detail.overlaps[0].describe().evidence[0].passages[1]
            shared = {
                marked.tokens[mark.positions[0]]
                for mark in marked.marks
                if mark.state != "unmatched"
            }
        h, m, n = given("H", len(shared)), given("M", len(theirs)), given("N", len(ours))
        return {"recall": h / m, "precision": h / n, "f1": 2 * h / (m + n)}[key]

    return work


_SCORES = ["recall", "precision", "f1"]
ROUGE: Slips = [
    *EITHER,
    Redo(
        "ROUGE-Lsum with each sentence on its own line",
        lambda e: (
            _each_text(e, lambda text: re.sub(r"(?<=[.!?]) +", "\n", text)) | {"variant": "Lsum"}
            if e.settings["variant"][0] == "L"
            else None
        ),
    ),
    Formula("n-grams are counted as sets", _SCORES, _as_sets(own_tokens=False), heavy=True),
    Formula(
        "the PyPI package rouge (pltrdy), which keeps case and counts sets",
        _SCORES,
        _as_sets(own_tokens=True),
        heavy=True,
    ),
    *F1_SLIPS,
]


def _rouge_settings(e: Scored) -> dict[str, Mapping[Any, str]]:
    own = e.settings["variant"]
    twin = own.replace("SU", "S") if "U" in own else own.replace("S", "SU")
    variants = ["1", "2", "L", "Lsum", "W", "S4", "SU4", twin]
    switches = _switches(rouge_settings)
    if len(e.inputs["references"]) == 1:
        del switches["several"]
    return {**switches, "variant": unexplained(variants)}


def _bleu_settings(e: Scored) -> dict[str, Mapping[Any, str]]:
    orders = {} if e.settings["weights"] else {n: f"BLEU-{n}" for n in (1, 2, 3, 4)}
    return {**_switches(bleu_settings), "max_order": orders}


def _tokens(e: Scored) -> int:
    return sum(map(len, [e.detail.candidate, *e.detail.references]))


def _corpus_family() -> Family:
    return Family(
        _corpus,
        CORPUS,
        _presets(bleu_settings),
        _bleu_settings,
        ["bleu", "mean_rouge1", "mean_rouge2", "mean_rougeL"],
        lambda e: 2 * sum(map(len, e.inputs["candidates"])) // 5,
    )


FAMILIES = {
    "bleu": Family(bleu, BLEU, _presets(bleu_settings), _bleu_settings, ["bleu"], _tokens),
    "corpus": _corpus_family(),
    "corpus_bleu": _corpus_family(),
    # Some variants visit every pair of positions.
    "rouge": Family(
        rouge,
        ROUGE,
        _presets(rouge_settings),
        _rouge_settings,
        size=lambda e: _tokens(e) + _tokens(e) ** 2 // 100,
    ),
}
