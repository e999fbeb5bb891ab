"""The explanation of a judge's agreement with people, from exact agreement to Kendall's τ."""

from collections.abc import Iterator
from itertools import pairwise

from ...core.evidence import Evidence
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import decimal, figure, percent, plural
from ..confusion import Agreement
from . import pictures
from .correlation import Correlation
from .formula import Compared, Gap

Judged = Explanation[Compared]


def _kappa_stage(e: Judged, counts: Agreement) -> Stage:
    noun = "grade" if e.detail.items else "label"
    says = (
        f"The table counts {plural(int(counts.cases), 'item')} (cases). Exact agreement is the "
        f"share to which both sides give the same {noun}. Some of that would happen at random. "
        f"Multiply the two sides’ totals for each {noun}, add the products (Σ), and divide by the "
        "square of the number of cases: that is the expected agreement. Cohen’s kappa (κ) compares "
        "the observed (o) with the expected (e) agreement. It is 0 at random, and 1 at best."
    )
    steps = [e["agreement"], counts.chance, counts.kappa]
    return Stage(
        "Count exact agreement: kappa", says, steps, [pictures.counts_table(counts)], "kappa"
    )


def _ties_stage(e: Judged) -> Stage:
    says = (
        "Papers often leave out every item that either side calls a tie, and count agreement on "
        "the decided items that remain. The two figures can be far apart, so say which you report."
    )
    return Stage("Leave out the ties", says, [e["agreement_without_ties"]], key="ties")


def _quadratic_stage(e: Judged, gaps: list[Gap]) -> Stage:
    says = (
        "To Cohen’s kappa, a near miss is as wrong as a far one. Quadratic kappa instead charges "
        "each item the square of the gap between its two grades. The observed cost is the mean "
        "charge. The expected cost is the mean charge over all pairings of any item’s human grade "
        "with any item’s grade from the judge, as if the judge graded at random. Two grades "
        "have as many pairings as the product of their totals in the previous step."
    )
    steps = [e["observed_cost"], e["expected_cost"], e["quadratic_kappa"]]
    table = pictures.gaps_table(gaps)
    return Stage("Weigh each miss: quadratic kappa", says, steps, [table], "quadratic_kappa")


def _correlation_stages(e: Judged, items: Correlation) -> list[Stage]:
    human, judge, size = items.human.grades, items.judge.grades, len(items)
    line = (
        "A correlation asks only whether the two sides rise together, and runs from −1 to 1. Let a "
        f"be an item’s human grade minus their mean, {figure(human.mean())}, and b its grade from "
        f"the judge minus their mean, {figure(judge.mean())}. The product a × b is positive if "
        "both lie on the same side of their means. Pearson’s r is the sum (Σ) of the products, "
        "scaled so that dots on a rising straight line give 1."
    )
    ranks = (
        "Replace each grade by its rank on its own side, with 1 for the lowest. Spearman’s ρ (rho) "
        "is Pearson’s r of those ranks, so it sees the order of the grades but not their size. "
    )
    if items.has_ties:
        ranks += (
            "Equal grades share the mean of their ranks. Here a and b are the ranks minus the mean "
            f"rank, {figure((size + 1) / 2)}."
        )
    else:
        ranks += (
            f"No grades are tied among these N = {size:,} items, so a shorter formula gives the "
            "same number from d, the difference between an item’s two ranks."
        )
    pairs = (
        f"Take every pair of items; there are {sum(items.pairs):,}. A pair is concordant (C) if "
        "both sides prefer the same item, and discordant (D) if they prefer different ones. Th "
        "counts the pairs that only the human grades tie, and Tj those that only the judge ties. "
        "Kendall’s τ (tau) is the lead of C over D, as a share of the pairs. The variant τ-b "
        "allows for ties by leaving each side’s tied pairs out of one factor under the root."
    )
    products, ranked = pictures.products_table(human, judge), pictures.ranks_table(items)
    counted = pictures.pairs_tables(items)
    return [
        Stage(
            "Compare with a straight line: Pearson’s r", line, [e["pearson"]], [products], "pearson"
        ),
        Stage("Compare the ranks: Spearman’s ρ", ranks, [e["spearman"]], [ranked], "spearman"),
        Stage("Compare every pair: Kendall’s τ", pairs, [e["kendall"]], counted, "kendall"),
    ]


def _systems_stage(e: Judged, systems: Correlation) -> Stage:
    says = (
        f"Take each side’s mean grade for each of the {len(systems):,} systems, and apply the same "
        "three formulas to those means. Errors on single outputs tend to cancel in a mean, so a "
        "metric can rank systems well and still be a poor guide to any one output."
    )
    table = pictures.means_table(systems, e.inputs["systems"].names)
    return Stage(
        "Correlate the systems’ means", says, [*systems.results.values()], [table], "systems"
    )


def _summary(e: Judged) -> str:
    items, r = e.detail.items, decimal(e["pearson"].value, 2)
    if e.detail.systems:
        over_systems = decimal(e["system_pearson"].value, 2)
        return (
            f"Pearson’s r is {r} over single outputs, and {over_systems} over the systems’ means."
        )
    if not e.detail.counts:
        assert items
        return (
            f"Of {plural(sum(items.pairs), 'pair')} of items, the two sides put "
            f"{items.pairs.concordant:,} in the same order and {items.pairs.discordant:,} in "
            "opposite orders."
        )
    agreed = f"The two sides agree exactly on {percent(e['agreement'].value)} of the items"
    if not items:
        return f"{agreed}; at random they would agree on {percent(e['chance_agreement'].value)}."
    if e.detail.gaps and (kappa := e["quadratic_kappa"]).defined:
        agreed += (
            f". Quadratic kappa, which gives credit for near misses, is {decimal(kappa.value, 2)}, "
            "where 0 is chance and 1 is perfect"
        )
    lead = round(float(items.judge.grades.mean() - items.human.grades.mean()), 2)
    if not lead:
        return f"{agreed}. The mean grades are about equal."
    return (
        f"{agreed}. On average the judge grades {abs(lead):g} {'higher' if lead > 0 else 'lower'}."
    )


def _notes(e: Judged) -> Iterator[str]:
    counts, items = e.detail.counts, e.detail.items
    if shift := e.settings["shift"]:
        yield f"A shift of {figure(shift)} was added to each of the judge’s grades."
    if not (counts and items):
        return
    if len({round(b - a, 2) for a, b in pairwise(map(float, counts.labels))}) > 1:
        yield (
            "The grades that occur are not evenly spaced. Quadratic kappa uses their real gaps, "
            "whereas scikit-learn needs the whole scale as “labels” to do so."
        )
    low, high = sorted(abs(x.levels).max() for x in (items.human, items.judge))
    if high >= 2 * low > 0:
        yield "If the two sides use different scales, read only the correlations."


def make_story(e: Judged) -> Story:
    compared, stages = e.detail, []
    if compared.counts:
        stages.append(_kappa_stage(e, compared.counts))
    if "agreement_without_ties" in e.results:
        stages.append(_ties_stage(e))
    if compared.gaps:
        stages.append(_quadratic_stage(e, compared.gaps))
    if compared.items:
        stages += _correlation_stages(e, compared.items)
    if compared.systems:
        stages.append(_systems_stage(e, compared.systems))
    return Story(_summary(e), stages, list(_notes(e)))


def outline(e: Judged) -> Outline:
    compared, keys = e.detail, [*e.headline, "agreement_without_ties"]
    picture: list[Evidence] = [*e.stages[0].evidence]
    if compared.items:
        systems = e.inputs["systems"].names if compared.systems else ()
        picture = [pictures.scatter(compared, compared.items, systems)]
    if compared.systems:
        keys = ["pearson", "system_pearson", "kendall", "system_kendall"]
    elif compared.gaps:
        keys = ["quadratic_kappa", "agreement", "pearson", "spearman"]
    names = {"system_pearson": "r over systems", "system_kendall": "τ-b over systems"}
    tiles = [Tile(e[key], name=names.get(key, "")) for key in keys if key in e.results]
    return Outline(tiles, e.stages, picture)
