"""The call that gives an explanation again, as code."""

from fractions import Fraction

from .explanation import Explanation, spell


def _literal(value: object) -> str:
    return repr(spell(value) if isinstance(value, Fraction | tuple) else value)


def own_snippet(e: Explanation[object], result: str) -> str:
    arguments = {**e.inputs, **e.settings}
    lines = "".join(f"    {k}={_literal(v)},\n" for k, v in arguments.items() if v is not None)
    return (
        "# None of the usual Python libraries has these settings, so this uses ours.\n"
        "from metric_explainer import metrics\n\n"
        f"explanation = metrics.{e.metric}(\n{lines})\n"
        f"print(explanation[{result!r}].value)\n"
    )
