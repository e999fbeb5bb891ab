"""BLEU's charts: the whole calculation as bars, and the brevity penalty against length."""

from dataclasses import replace

from ...core.evidence import Chart, Table
from ...core.terms import Step
from ...core.values import decimal
from ...formulas.bars import Bar, bar_chart
from .formula import BleuSteps, Tally, brevity_penalty


def _bar(label: str, result: Step, role: str, is_bold: bool = False) -> Bar:
    text = result.in_full if result.counts and role == "precision" else decimal(result.value)
    return Bar(label, result.float_or_none, text, role, is_bold)


def calculation_chart(steps: BleuSteps) -> Chart:
    """Return a bar for each precision, their geometric mean, the brevity penalty and the score."""
    precisions = [steps.precisions[n - 1] for n in steps.orders]
    bars = [
        *(_bar(precision.title, precision, "precision") for precision in precisions),
        _bar("Their geometric mean", steps.mean, "tn"),
        _bar("× Brevity penalty", steps.penalty, "tn"),
        _bar(f"= {steps.bleu.title}", steps.bleu, "own", is_bold=True),
    ]
    description = "The n-gram precisions, their geometric mean, the brevity penalty and BLEU"
    chart = bar_chart(bars, "Value, from 0 (worst) to 1 (best)", description, step=22)
    return replace(chart, design="score_bars.large_bars")


def brevity_chart(tally: Tally, kind: str) -> Chart:
    """Return the brevity penalty at each candidate length, with this candidate marked."""
    c, r = tally.candidate_length, tally.reference_length
    lengths = sorted({*range(0, r, max(1, r // 24)), c, r, max(c, r * 3 // 2 + 1)})
    penalties = {length: float(brevity_penalty(length, r, kind)) for length in lengths}
    label = f"c = {c:,}, BP = {decimal(penalties[c])}"
    return Chart(
        "score_curves.curve",
        {
            "curve": [{"x": length, "y": penalty} for length, penalty in penalties.items()],
            "point": [{"x": c, "y": penalties[c], "label": label, "is_late": c > 0.4 * r}],
            "guide": [{"x": r, "label": f"reference length r = {r:,}"}],
        },
        "The brevity penalty against the candidate’s length, with this candidate marked",
        Table(("c", "BP"), [(f"{n:,}", decimal(penalty)) for n, penalty in penalties.items()]),
        ("Candidate length c, in tokens", "whole", "Brevity penalty BP", "unit"),
    )
