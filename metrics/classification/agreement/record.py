"""The record of a judge's agreement with people, with its sweep and its code snippet."""

from collections.abc import Iterator
from typing import Any

from ...core.explanation import Arguments
from ...core.exploration import Exploration, Sweep, setting_of
from ...core.metric import AMOUNT, PART, SCORE, Diagnostics, Metric, Result
from ...core.routes import Intake, Link
from ...core.settings import Typed, values
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...core.values import as_typed
from ...reading.cells import Labels
from ...reading.columns import table_inputs
from ...reading.grades import GRADE_ROLES, read_grades
from ...reading.predictions import CASE_INPUTS, cases_sheet
from ...reading.recognition import holds_judged_grades, holds_ordered_grades
from ...reading.table_code import columns_as_code
from ...reading.writing import as_csv
from ..sources import LABELS
from .explain import Judged
from .mistakes import MISTAKES
from .score import agreement

SHIFT = (
    "The shift is added to each of the judge’s grades, which makes the judge kinder or harsher. "
    "The order of the items stays the same, so no correlation changes."
)


def sweeps(e: Judged) -> Iterator[Sweep]:
    if e.detail.gaps:
        yield Sweep(
            key="shift",
            label="A kinder or harsher judge",
            axis="Shift of the judge’s grades",
            says=SHIFT,
            present=e.settings["shift"],
            values=range(-3, 4),
            arguments=setting_of("shift"),
            results=["quadratic_kappa", "agreement", "pearson"],
        )


_IMPORTS = """\
import numpy as np
from scipy import stats
from sklearn.metrics import accuracy_score, cohen_kappa_score
"""
_AGREEMENT = """\
print("exact agreement", accuracy_score(human, judge))
print("kappa", cohen_kappa_score(human, judge))
"""
_QUADRATIC = """\
# Without the whole scale, scikit-learn would close the gaps left by grades that nobody gave.
scale = np.arange(min(*human, *judge), max(*human, *judge) + 1)
print("quadratic kappa", cohen_kappa_score(human, judge, labels=scale, weights="quadratic"))
"""
_CORRELATIONS = """\
print("Pearson", stats.pearsonr(human, judge).statistic)
print("Spearman", stats.spearmanr(human, judge).statistic)
print("Kendall", stats.kendalltau(human, judge).statistic)
"""
# scikit-learn builds a square matrix over the whole scale.
_WIDEST_SCALE = 1_000


def snippets(e: Judged, files: Files | None) -> Iterator[Snippet]:
    counts, items = e.detail.counts, e.detail.items
    lists = "".join(f"{name} = {e.inputs[name].tolist()}\n" for name in ("human", "judge"))
    code = f"{columns_as_code(e.metric, files, _IMPORTS) if files else _IMPORTS + lists}\n"
    prints = []
    if counts and items:
        scale = list(map(float, counts.labels))
        # scikit-learn takes fractional grades for continuous values, and refuses them.
        if not all(x.is_integer() for x in scale) or scale[-1] - scale[0] > _WIDEST_SCALE:
            return
        code, prints = code + _AGREEMENT + _QUADRATIC, ["agreement", "kappa", "quadratic_kappa"]
    elif counts:
        code, prints = code + _AGREEMENT, ["agreement", "kappa"]
    if items:
        code, prints = code + _CORRELATIONS, [*prints, "pearson", "spearman", "kendall"]
    if not e.detail.systems:
        yield Snippet("SciPy and scikit-learn", code, prints)


def _read(
    file: bytes, predictions: bytes | None = None, header: bool | None = None, **answers: Any
) -> Read:
    sheet = cases_sheet(file, header, predictions, GRADE_ROLES)
    human, judge, systems, notes = read_grades(sheet, **answers)
    return {"human": human, "judge": judge, "systems": systems}, notes


def _link_keys(e: Judged) -> Arguments:
    headings = {"systems": "system", "human": "human", "judge": "judge"}
    columns = {heading: e.inputs[name] for name, heading in headings.items() if name in e.inputs}
    cells = (x if isinstance(x, Labels) else map(as_typed, x.tolist()) for x in columns.values())
    keys = {key: e.inputs[key] for key in ("merge", "missing") if key in e.inputs}
    keys |= {"system": "system"} if "system" in columns else {}
    table = as_csv([list(columns), *zip(*cells, strict=True)])
    return {"source": "grades", "table": table, "header": True, **keys}


_FIELDS, _TAB = ["table", "predictions"], {"source": "grades"}
AGREEMENT = Metric(
    score=agreement,
    title="agreement with people",
    summary="a judge’s or a metric’s grades against people’s: kappa, Pearson, Spearman, Kendall",
    source=Source(
        [
            *table_inputs(GRADE_ROLES),
            *CASE_INPUTS[:-1],
            Input("subset", "the judge to score, if a column names several, or all"),
        ],
        example={"human": [1, 2, 3, 3, 4, 5], "judge": [2, 2, 4, 3, 5, 4]},
        perfect={"human": [1, 2, 3], "judge": [1, 2, 3]},
        read=_read,
        rows=["human", "judge"],
    ),
    settings=[Typed("shift", "Added to each of the judge’s grades", default=0, tries=values(0))],
    results={
        "agreement.*": SCORE,
        "chance_agreement": PART,
        ".*_cost": AMOUNT._replace(checkable=False),
        ".*": Result(low=-1),
    },
    diagnostics=Diagnostics(
        also_called={
            "agreement": ["accuracy"],
            "quadratic_kappa": ["qwk"],
            "pearson": ["pearsonr"],
            "spearman": ["spearmanr", "rho"],
            "kendall": ["kendalltau", "tau"],
        },
        size=lambda e: len(e.inputs["human"]) // 5 + 1,
    ),
    mistakes=MISTAKES,
    snippets=snippets,
    exploration=Exploration(sweeps=sweeps),
    link=Link("judge", _link_keys, {"file": "table"}),
    intakes=[
        Intake(
            "people’s grades and a judge’s", holds_judged_grades, _FIELDS, _TAB, is_decisive=True
        ),
        Intake(LABELS, holds_ordered_grades, _FIELDS, _TAB),
    ],
)
