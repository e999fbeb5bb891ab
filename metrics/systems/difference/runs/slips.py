"""Student's paired t-test, which is what SciPy gives for two runs."""

from ....working.slips import COMMON, FormulaSlip, Slips
from ....working.terms import Term, because
from ....working.uncertainty import t_for
from ...benchmark.averages import clusters_in
from .formula import TwoRuns
from .story import Runs


def _student(e: Runs, key: str) -> Term | None:
    from scipy.special import stdtr

    gap, stderr, freedom = e["difference"], e["stderr"], len(e.detail.credits) - 1
    if clusters_in(e.detail.tally) or not stderr.float_or_none:
        return None
    if key != "p_value":
        return gap - t_for(freedom) * stderr if key == "low" else gap + t_for(freedom) * stderr
    t = abs(float(gap / stderr))
    reason = f"Student’s t with {freedom:,} degrees of freedom passes ±{t:.4f} that often"
    return because(2 * float(stdtr(freedom, -t)), reason)


SLIPS: Slips[TwoRuns] = [
    FormulaSlip("Student’s paired t-test", ["p_value", "low", "high"], _student, rarity=COMMON)
]
