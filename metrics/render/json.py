"""An explanation as data: JSON, or a DataFrame of its results."""

import json
import math
from fractions import Fraction
from typing import TYPE_CHECKING

from ..core.explanation import Explanation, Stage
from ..core.terms import Step
from ..core.values import Undefined
from .formulas import equation, remark
from .notation import LATEX
from .plain import as_table, cells

if TYPE_CHECKING:
    import pandas as pd


def _value(step: Step) -> dict[str, object]:
    value = step.value
    if isinstance(value, Undefined):
        return {"value": None, "exact": None, "reason": value.reason}
    if math.isinf(value):
        # JSON has no infinity.
        return {"value": None, "exact": "inf" if value > 0 else "-inf", "reason": "it is infinite"}
    readable = isinstance(value, int | Fraction) and value.denominator < 10**30
    return {"value": float(value), "exact": str(value) if readable else None}


def _formula(step: Step) -> dict[str, object]:
    written = {"text": equation(step), "latex": equation(step, LATEX), "remark": remark(step)}
    return {"name": step.title, **written, **_value(step)}


def _stage(stage: Stage) -> dict[str, object]:
    formulas, evidence = list(map(_formula, stage.formulas)), []
    for table in map(as_table, stage.evidence):
        columns, *rows = cells(table)
        evidence.append({"columns": columns, "rows": rows, "caption": table.caption})
    return {"title": stage.title, "says": stage.says, "formulas": formulas, "evidence": evidence}


def to_json(explanation: Explanation[object]) -> str:
    document = {
        "metric": explanation.metric,
        "signature": explanation.signature,
        "results": {key: _value(step) for key, step in explanation.results.items()},
        "reading": explanation.summary,
        "steps": [_stage(stage) for stage in explanation.stages],
        "notes": explanation.notes,
    }
    return json.dumps(document, ensure_ascii=False, indent=2, allow_nan=False)


def to_frame(explanation: Explanation[object]) -> "pd.DataFrame":
    """Return a row for each result, by its key. An undefined value is NaN, and has a `reason`."""
    import pandas as pd

    rows = []
    for step in explanation.results.values():
        exact, reason = (_value(step).get(key) or "" for key in ("exact", "reason"))
        rows.append((step.title, float(step) if step.defined else math.nan, exact, reason))
    index = pd.Index(list(explanation.results), name="result")
    return pd.DataFrame(rows, index, ["name", "value", "exact", "reason"])
