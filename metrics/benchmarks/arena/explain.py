"""The explanation of an arena's ratings, with the rows of its tables and charts."""

from dataclasses import replace

import numpy as np

from ...checks import quoted
from ...core.evidence import MOST_ROWS, Chart, Table, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Symbol, given, in_decimals, step, total, typed
from ...core.values import Undefined, Value, decimal, joined, percent, plural
from ...formulas.estimates import histogram_bins
from .fit import Intervals, place_of_limits
from .formula import MEAN, SCALE, expected_wins, first_update, win_probability
from .standings import Standings

MOST_DRAWN = 8
# The histogram of resamples has this many bins between the limits.
_BINS = 16


def _points(value: Value) -> str:
    return decimal(value, 2)


class _RatingTile(Tile):
    def written(self, value: Value) -> str:
        return _points(value)


def _ranks(s: Standings, index: int) -> str:
    if isinstance(found := s.intervals(), Undefined):
        return "undefined"
    best, worst = found.best[index], found.worst[index]
    return str(best) if best == worst else f"{best} to {worst}"


def _interval(s: Standings, index: int) -> str:
    low, high = s.of("low", index), s.of("high", index)
    return f"{decimal(low.value, 0)} to {decimal(high.value, 0)}" if low.defined else "undefined"


def _count_stage(s: Standings) -> Stage:
    models = s.tally.models
    rows = [
        (models[i], *(f"{n:,}" for n in s.records[i]), percent(s.of("win_rate", i).value))
        for i in s.ranked[:MOST_ROWS]
    ]
    columns = "model", "wins", "losses", "ties", "win rate"
    says = (
        f"Each vote compares two models, and there are {plural(s.tally.total, 'vote')}. A tie "
        "counts as half a win for each model. A model’s win rate is the share of its votes that "
        "it won. That ignores who its opponents were, so a model that mostly met weak ones looks "
        f"too good. The formula shows {quoted(models[s.ranked[0]])}."
    )
    table = Table(columns, rows, first_rows(len(models), "models"))
    return Stage("Count the wins", says, [s.of("win_rate", s.ranked[0])], [table], "wins")


def _gap_stage(s: Standings) -> Stage:
    says = (
        "The Bradley–Terry method gives each model a rating, R. The probability P that one model "
        "beats another depends only on the gap between their ratings: equal ratings give 50%, and "
        f"a lead of {SCALE} points gives odds of 10 to 1. "
    )
    chance = s["top_probability"]
    if chance.defined:
        gap = float(s.of("rating", s.ranked[0]) - s.of("rating", s.ranked[1]))
        says += "Here are the two highest ratings, which the next step finds."
    else:
        gap, own, other = 100, given(Symbol("R", "A"), MEAN + 100), given(Symbol("R", "B"), MEAN)
        chance = step("Probability that A beats B", win_probability(own, other), "P")
        says += "These votes give no ratings, so here is a lead of 100 points."
    reach = 200 * max(3, int(gap // 200) + 1)
    curve = {x: float(win_probability(float(x), 0)) for x in range(-reach, reach + 1, reach // 24)}
    rows = [(str(x), percent(win_probability(float(x), 0).value)) for x in (0, 50, 100, 200, 400)]
    label = f"{gap:,.0f} points: {percent(chance.value)}"
    chart = Chart(
        "arena.win_curve",
        {
            "curve": [{"gap": x, "probability": p} for x, p in curve.items()],
            "point": [{"gap": gap, "probability": float(chance), "label": label}],
        },
        "The probability of a win against the rating gap",
        Table(("rating gap", "probability of a win"), rows),
    )
    return Stage("Turn a rating gap into a probability", says, [chance], [chart], "gap")


def _fit_stage(e: Explanation[Standings]) -> Stage:
    s, ratings = e.detail, [e[key] for key in e.headline]
    title, tally, top = "Fit the ratings: expected wins equal actual wins", s.tally, s.ranked[0]
    says = (
        "A model’s expected wins are its number of votes n against each opponent, times its "
        "probability P of beating that opponent, summed (Σ) over the opponents. A solver starts "
        f"every rating at {MEAN:,}, raises those of the models that won more than expected, and "
        "lowers the others, until expected and actual wins agree. Those ratings make the votes "
        f"most probable (maximum likelihood). Only gaps matter, so their mean is kept at {MEAN:,}."
    )
    if isinstance(s.ratings, Undefined):
        return Stage(title, f"{says} Here that fails: {s.ratings.reason}.", ratings, key="fit")
    says += (
        f" The formula checks {quoted(tally.models[top])}. Its expected and actual wins "
        "must agree in total, but they can differ against a single opponent."
    )
    terms, opponents = [], []
    for pair in np.flatnonzero((tally.first == top) | (tally.second == top)):
        other = int(tally.first[pair] + tally.second[pair] - top)
        chance = win_probability(s.of("rating", top), s.of("rating", other))
        counts = tally.counts[pair]
        terms.append(given("n", int(counts.sum())) * given("P", chance.value))
        won = counts[int(tally.second[pair] == top)] + counts[2] / 2
        numbers = f"{counts.sum():,}", decimal(chance.value), f"{float(terms[-1]):,.1f}"
        opponents.append((tally.models[other], *numbers, f"{won:,.1f}"))
    formula = step(f"{tally.models[top]}’s expected wins", total(terms, "n × P"), "Expected wins")
    by_opponent = Table(
        (f"{tally.models[top]} against", "votes, n", "P", "expected wins", "actual wins"),
        opponents[:MOST_DRAWN],
        f"The first {MOST_DRAWN} of {len(opponents)} opponents." if opponents[MOST_DRAWN:] else "",
    )
    expected, rows = expected_wins(tally, s.ratings), []
    for i in s.ranked[:MOST_ROWS]:
        wins, _, ties = s.records[i]
        totals = s.records[i].sum() / 2, expected[i], wins + ties / 2
        rows.append((tally.models[i], _points(s.ratings[i]), *(f"{x:,.1f}" for x in totals)))
    columns = "model", "rating", "expected at start", "after the fit", "actual wins"
    table = Table(columns, rows, first_rows(len(tally.models), "models"))
    return Stage(title, says, [*ratings, in_decimals(formula)], [table, by_opponent], "fit")


def _leaderboard(s: Standings, shown: list[int]) -> Table:
    rows = [
        (s.tally.models[i], _points(s.of("rating", i).value), _interval(s, i), _ranks(s, i))
        for i in shown
    ]
    return Table(("model", "rating", "95% confidence interval", "rank"), rows)


def _resamples_chart(s: Standings, found: Intervals) -> list[Chart]:
    """Return a histogram of the leader's resampled ratings, unless its interval has no width."""
    top = s.ranked[0]
    low, high, name = found.low[top], found.high[top], s.tally.models[top]
    if high - low < 1:
        return []
    edges, inside = histogram_bins(low, high, _BINS)
    groups = "The 2.5% at each end", "The middle 95%"
    bars = [
        {
            "start": edges[n],
            "end": edges[n] + 0.9 * (edges[1] - edges[0]),
            "resamples": int(count),
            "group": groups[n in inside],
        }
        for n, count in enumerate(np.histogram(found.of_leader, edges)[0])
    ]
    limits = [{"start": float(x), "label": decimal(float(x), 0)} for x in (low, high)]
    return [
        Chart(
            "significance.middle_of_resamples",
            {"bars": bars, "observed": limits},
            "The leader’s rating in each resample, with the limits of its confidence interval",
            Table(("model", "middle 95% of the resamples"), [(name, _interval(s, top))]),
            ("The leader’s rating in a resample",),
        )
    ]


def _lead_stage(s: Standings, found: Intervals) -> Stage:
    top, second = s.ranked[:2]
    gap = s.of("rating", top) - s.of("rating", second)
    verdict = "includes 0, so the lead could be due to chance and is not"
    if found.is_above[top, second]:
        verdict = "excludes 0, so the lead is"
    says = (
        "The gap between two ratings gets a confidence interval in the same way, from the gap in "
        f"each resample. For the lead of {quoted(s.tally.models[top])} over "
        f"{quoted(s.tally.models[second])} it is {_points(found.lead[0])} to "
        f"{_points(found.lead[1])}. That interval {verdict} statistically significant. Two models "
        "whose gap is not significant could trade places, so a rank can be a range."
    )
    lead = in_decimals(step("Lead of the first over the second", gap, "Lead"))
    return Stage("Test each lead: ranks", says, [lead], [_leaderboard(s, s.ranked)], "ranks")


def _interval_stages(s: Standings) -> list[Stage]:
    place, found = place_of_limits(s.resamples), s.intervals()
    title = "Resample the votes: confidence intervals"
    says = (
        "Other votes would give other ratings. To see how much they would vary, the bootstrap "
        f"draws {s.tally.total:,} votes from these at random, so that a vote may come up several "
        f"times or not at all, and fits the ratings again. It makes {s.resamples:,} such "
        "resamples. A model’s 95% confidence interval is the middle 95% of its resampled ratings: "
        f"sort them, and count {place:,} places in from each end."
    )
    if isinstance(found, Undefined):
        says += f" Here the intervals are undefined, because {found.reason}."
        return [Stage(title, says, [], [_leaderboard(s, s.ranked)], "intervals")]
    if found.unfitted:
        says += (
            f" There was no finite fit in {plural(found.unfitted, 'resample')}. Such a "
            "resample counts as lying beyond both limits."
        )
    if charts := _resamples_chart(s, found):
        says += f" The chart shows the leader, {quoted(s.tally.models[s.ranked[0]])}."
    return [Stage(title, says, [], charts, "intervals"), _lead_stage(s, found)]


def _elo_stage(e: Explanation[Standings]) -> Stage:
    s = e.detail
    assert s.votes
    says = (
        f"Online Elo, as in chess, starts every model at {MEAN:,} and takes the votes one at a "
        "time. After each, a rating R moves by a fixed factor K times the difference between the "
        "model’s score S (1 for a win, 0.5 for a tie, 0 for a loss) and its probability P of "
        "winning. Late votes count for more, so the same votes in reverse order give other "
        "ratings. The Bradley–Terry fit uses only the counts, and has no order. The formula "
        f"shows {quoted(s.votes.kinds[s.votes.order[0]][0])} after the first vote."
    )
    rows = [
        (s.tally.models[i], *(_points(s.of(x, i).value) for x in ("rating", "elo", "reversed_elo")))
        for i in s.ranked[:MOST_ROWS]
    ]
    columns = "model", "Bradley–Terry", "Elo, in this order", "Elo, in reverse"
    table = Table(columns, rows, first_rows(len(s.ranked), "models"))
    update = in_decimals(first_update(s.votes, typed("K", e.settings["k"])))
    return Stage("Compare with online Elo", says, [update], [table], "elo")


def _summary(s: Standings) -> str:
    if isinstance(s.ratings, Undefined):
        return f"The ratings are undefined, because {s.ratings.reason}."
    names, (top, second) = [quoted(name) for name in s.tally.models], s.ranked[:2]
    level = [names[i] for i in s.ranked if s.ratings[top] - s.ratings[i] < 1e-6]
    rating = _points(s.ratings[top])
    if level[1:]:
        return f"{joined(level)} share the highest rating, {rating}."
    says = (
        f"{names[top]} has the highest rating, {rating}, and is expected to beat {names[second]} "
        f"in {percent(s['top_probability'].value)} of their votes."
    )
    if isinstance(found := s.intervals(), Undefined):
        return f"{says} There are too few votes for confidence intervals."
    if rivals := [names[i] for i in s.ranked[1:] if not found.is_above[top, i]]:
        others = plural(len(rivals), "other model") if rivals[3:] else joined(rivals)
        return f"{says} Its lead over {others} is not statistically significant."
    return f"{says} Its lead is statistically significant."


def make_story(e: Explanation[Standings]) -> Story:
    s = e.detail
    stages = [_count_stage(s), _gap_stage(s), _fit_stage(e)]
    if not isinstance(s.ratings, Undefined):
        stages += _interval_stages(s)
    if s.votes:
        stages.append(_elo_stage(e))
    return Story(_summary(s), stages)


def _ratings_chart(s: Standings) -> Chart:
    shown, has_intervals = s.ranked[:MOST_DRAWN], s.of("low", 0).defined
    rows = [
        {
            "name": s.tally.models[i],
            **{kind: s.of(kind, i).float_or_none for kind in ("rating", "low", "high", "win_rate")},
            "label": _points(s.of("rating", i).value),
            "rank": f"rank {_ranks(s, i)}" if has_intervals else "",
            "wins": f"wins {percent(s.of('win_rate', i).value)}",
        }
        for i in shown
    ]
    title = "Rating, with its 95% confidence interval" if has_intervals else "Rating"
    if len(shown) < len(s.ranked):
        title += f" (top {MOST_DRAWN})"
    description = "Each model’s rating, from the highest down"
    return Chart("arena.ratings", {"models": rows}, description, _leaderboard(s, shown), (title,))


def _pairs_table(s: Standings) -> Table:
    models, first, second, counts = s.tally
    pairs = zip(first[:MOST_ROWS], second, counts, strict=False)
    rows = [(models[a], models[b], *(f"{n:,}" for n in row)) for a, b, row in pairs]
    columns = "model A", "model B", "A wins", "B wins", "ties"
    return Table(columns, rows, first_rows(len(first), "pairs"))


def outline(e: Explanation[Standings]) -> Outline:
    s, top = e.detail, e.detail.ranked[0]
    pairs, ratings = [_pairs_table(s)], {e[key] for key in e.headline}
    # The picture already shows the ratings.
    stages = [replace(x, steps=[y for y in x.steps if y not in ratings]) for x in e.stages]
    if isinstance(s.ratings, Undefined):
        advice = (
            "Ratings need every group of models to have both won and lost against the rest, where "
            "a tie counts as both. Add votes until that holds."
        )
        tile = Tile(s.of("rating", top), name="Ratings")
        return Outline([tile], stages, e.stage("wins").evidence, pairs, summary=advice)
    detail = f"95% interval: {_interval(s, top)}"
    tiles = [_RatingTile(s.of("rating", top), detail=detail), Tile(s["top_probability"])]
    if s.votes:
        reverse = f"In reverse order: {_points(s.of('reversed_elo', top).value)}"
        tiles.append(_RatingTile(s.of("elo", top), detail=reverse))
    return Outline(tiles, stages, [_ratings_chart(s)], pairs)
