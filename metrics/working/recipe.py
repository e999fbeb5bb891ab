"""The call that gives an explanation again, as code."""

from fractions import Fraction

from .explanation import Explanation, spell

MOST_LISTED = 200


def _literal(value: object) -> str:
    if isinstance(value, list) and len(value) > MOST_LISTED:
        return "..."
    return repr(spell(value) if isinstance(value, Fraction | tuple) else value)


def own_snippet(e: Explanation[object], result: str) -> str:
    arguments = {**e.inputs, **e.settings}
    lines = "".join(f"    {k}={_literal(v)},\n" for k, v in arguments.items() if v is not None)
    return (
        "# No usual library gives this in one call, so the code uses ours.\n"
        "from metric_explainer import metrics\n\n"
        f"explanation = metrics.{e.metric}(\n{lines})\n"
        f"print(explanation[{result!r}].value)\n"
    )
