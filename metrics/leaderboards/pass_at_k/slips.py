"""Other ways to a pass@k."""

from ...working.slips import COMMON, FormulaSlip, Slips
from ...working.terms import because, given

SLIPS: Slips[None] = [
    FormulaSlip(
        "the biased shortcut 1 − (1 − c/n)^k",
        ["pass_at_k"],
        lambda e, _: e["shortcut"].formula,
        effect="it puts each sample back after drawing it, and so comes out too low",
        rarity=COMMON,
    ),
    FormulaSlip(
        "the share of samples that pass, which is pass@1",
        ["pass_at_k"],
        lambda e, _: given("c", e.inputs["c"]) / given("n", e.inputs["n"]),
    ),
    FormulaSlip(
        "the problem counts as solved if any of the n samples passes, which is pass@n",
        ["pass_at_k"],
        lambda e, _: because(min(e.inputs["c"], 1), "all n samples are tried"),
    ),
]
