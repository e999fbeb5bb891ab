"""Slips with ROUGE."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from ...overlap.matching import each_ngram
from ...overlap.rouge import settings as rouge_settings
from ...overlap.rouge.score import rouge
from ...working.terms import Term, given
from ..family import Family, Formula, Redo, Scored, Slips, unexplained
from .classification import F1_SLIPS
from .texts import EITHER, each_text, presets_of, switches_of, token_count


def _as_sets(own_tokens: bool) -> Callable[[Scored, str], Term | None]:
    """The PyPI package `rouge` keeps case, ends a sentence at a full stop, and ignores repeats."""

    def work(e: Scored, key: str) -> Term | None:
        variant = e.settings["variant"]
        if variant[0] not in "123456789L":
            return None
        if own_tokens:
            texts = each_text(e, lambda text: text.replace("\n", " ").replace(".", "\n"))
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
            each_text(e, lambda text: re.sub(r"(?<=[.!?]) +", "\n", text)) | {"variant": "Lsum"}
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
    switches = switches_of(rouge_settings)
    if len(e.inputs["references"]) == 1:
        del switches["several"]
    return {**switches, "variant": unexplained(variants)}


FAMILIES = {
    # Some variants visit every pair of positions.
    "rouge": Family(
        rouge,
        ROUGE,
        presets_of(rouge_settings),
        _rouge_settings,
        size=lambda e: token_count(e) + token_count(e) ** 2 // 100,
    ),
}
