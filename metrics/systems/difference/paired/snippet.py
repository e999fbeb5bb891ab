from ....working.recipe import Snippet
from .formula import Paired


def mcnemar_snippet(pairs: Paired, settings: list[str]) -> Snippet:
    code = f"""\
from statsmodels.stats.contingency_tables import mcnemar

table = [  # rows: A right, A wrong; columns: B right, B wrong
    [{pairs.both}, {pairs.only_a}],
    [{pairs.only_b}, {pairs.neither}],
]
print("p_value", mcnemar(table, exact=True).pvalue)
"""
    return Snippet("statsmodels", code, ["p_value"], settings)
