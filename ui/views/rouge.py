"""Choosing a ROUGE variant, and the table of them all."""

from functools import partial

import streamlit as st

import metrics
from metrics import Explanation, InputError
from metrics.core.evidence import Cell, Table, TableRow
from metrics.core.explanation import Arguments
from metrics.core.progress import Progress, part, reporting
from metrics.core.values import decimal
from metrics.overlap.rouge.settings import RougeSettings, variant_name
from metrics.text.matching import unit_name

from .. import show
from ..heavy import heavy
from ..widgets.form import Form

_MEANINGS = {
    "1": "unigrams (single words)",
    "2": "bigrams (pairs of adjacent words)",
    "L": "longest common subsequence (LCS)",
    "Lsum": "LCS, line by line",
    "W": "weighted LCS",
    "S": "skip-bigrams",
    "SU": "skip-bigrams and unigrams",
    **{str(n): f"{unit_name(n)}s" for n in range(3, 10)},
}
_RESULTS = "precision", "recall", "f1"
_IN_TABLE = ("1", "2", "3", "4", "L", "Lsum", "W", "S4", "SU4", "S*", "SU*")


def variant_controls(form: Form) -> Arguments:
    try:
        form.set(variant=variant_name(form["variant"]))
    except InputError as error:
        form.state.input.complaints.append(f"The link’s {error} ROUGE-1 is used.")
        form.set(variant="1")
    variant = form["variant"]
    distance = variant.lstrip("SU") if variant[0] == "S" else "4"
    names = {}
    for family, meaning in _MEANINGS.items():
        name = family + distance if family[0] == "S" else family
        names[name] = f"ROUGE-{name}: {meaning}"
    with st.container(horizontal=True, wrap=False):
        form.select("variant", "Variant", names)
        if variant[0] == "S":
            family = variant.removesuffix(distance)
            gaps = {family + gap: gap.replace("*", "any") for gap in [*"0123456789*", distance]}
            form.select("variant", "Widest gap", gaps, suffix="-gap", width=110)
        if variant == "W":
            form.text("weight", "Weight w", width=110)
    return {"variant": variant, "weight": form["weight"] if variant == "W" else None}


def _meaning(settings: RougeSettings) -> str:
    if settings.family not in ("S", "SU"):
        return _MEANINGS[settings.variant]
    gap = "any gap" if settings.distance is None else f"a gap of up to {settings.distance}"
    return f"skip-bigrams with {gap}" + (", and unigrams" if settings.family == "SU" else "")


def _variants_table(e: Explanation[object], progress: Progress) -> Table:
    rows: list[TableRow] = []
    chosen = e.settings["variant"]
    variants = list(dict.fromkeys([*_IN_TABLE, chosen]))
    for i in reporting(len(variants), progress):
        variant = variants[i]
        name = Cell(variant, "chosen" if variant == chosen else "")
        try:
            other = metrics.rouge(
                **e.inputs,
                **{**e.settings, "variant": variant},
                progress=part(progress, i, len(variants)),
            )
        except InputError as error:
            rows.append((name, str(error), "–", "–", "–"))
        else:
            meaning = _meaning(other.detail.settings)
            rows.append((name, meaning, *(decimal(other[key].value) for key in _RESULTS)))
    return Table(("variant", "what it counts", "precision", "recall", "F1"), rows, kind="words")


def all_variants(form: Form, e: Explanation[object]) -> None:
    with show.problems_in_place():
        work = partial(_variants_table, e)
        show.evidence(heavy(form, "variants", (e.inputs, e.settings), "Scoring each variant", work))
