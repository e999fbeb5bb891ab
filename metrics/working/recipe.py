"""Code that gives an explanation's numbers again: what a metric supplies, and our own call."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from .explanation import Explanation, spell
from .files import NEEDS_US, Files


class Snippet(NamedTuple):
    """Code for another library, which prints the results in `prints`, in order, times `scale`.

    `settings` are those that its writer took into account. It is not used while any other is away
    from its default, so a new setting cannot make it print a different number.
    """

    library: str
    code: str
    prints: Sequence[str]
    settings: Collection[str] = ()
    scale: int = 1


def _literal(value: object) -> str:
    """An argument as code, in full. Our functions read 1/3 and inf from text."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Fraction) or (isinstance(value, float) and not math.isfinite(value)):
        return repr(spell(value))
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key!r}: {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return f"[{', '.join(map(_literal, value))}]"
    return repr(value)


def _keywords(arguments: Mapping[str, object]) -> str:
    """A line for each argument that is not None."""
    return "".join(f"    {k}={_literal(v)},\n" for k, v in arguments.items() if v is not None)


def _printing(e: Explanation[object], results: Sequence[str], scale: int) -> str:
    if len(results) == 1 and e[results[0]].defined:
        times = "" if scale == 1 else f"{scale} * "
        return f"print({times}float(explanation[{results[0]!r}]))\n"
    return (
        f"for result in {list(results)!r}:\n"
        "    print(result, explanation[result].float_or_none)  # None means undefined\n"
    )


def own_code(
    e: Explanation[object], results: Sequence[str], files: Files | None = None, scale: int = 1
) -> str:
    if files:
        start = files.reading(e.metric, "from metric_explainer import metrics\n")
        settings = f"settings = dict(\n{_keywords(e.settings)})\n"
        call = f"\n{settings}explanation = metrics.{e.metric}(**(inputs | settings))\n"
    else:
        start = f"{NEEDS_US}from metric_explainer import metrics\n\n"
        call = f"explanation = metrics.{e.metric}(\n{_keywords({**e.inputs, **e.settings})})\n"
    return start + call + _printing(e, results, scale)


def own_snippet(e: Explanation[object], result: str) -> str:
    return own_code(e, [result])
