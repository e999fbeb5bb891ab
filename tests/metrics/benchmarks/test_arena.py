"""Arena ratings against recorded libraries, live choix, and arithmetic of our own."""

import math
import re

import choix
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

import metrics
from metrics import InputError, Question, arena
from metrics.benchmarks.arena.record import ARENA
from metrics.choosing import fits_of
from metrics.reading.recognition import File, RawInput
from metrics.reproduce import reproduce
from tests.support import html_of, recorded, run_page

CASES = {case["id"].removeprefix("arena-"): case for case in recorded("arena")}
POINTS = 400 / math.log(10)
THREE_TO_ONE = 1000 + 200 * math.log10(3)


def votes_of(pairs):
    outcomes = {"a_wins": "model_a", "b_wins": "model_b", "ties": "tie"}
    return [
        (x["a"], x["b"], w) for x in pairs for key, w in outcomes.items() for _ in range(x[key])
    ]


def case(name):
    return votes_of(CASES[name]["inputs"]["pairs"])


def each(e, kind):
    return [e[key].float_or_none for key in e.keys_like([rf"{kind}_\d+"])]


def read(text, **answers):
    return ARENA.read_and_score({"file": text.encode(), **answers}, {})


@pytest.mark.parametrize("name", ["two", "ties", "three", "schedule", "cycle"])
def test_ratings_are_the_recorded_ones(name):
    wins = [list(pair.values()) for pair in CASES[name]["inputs"]["pairs"]]
    expected = [
        x["outputs"]["ratings"] for x in CASES[name]["results"] if "ratings" in x["outputs"]
    ]
    assert len(expected) > 1
    for ratings in expected:
        for e in arena(case(name)), arena(wins=wins):
            assert each(e, "rating") == pytest.approx(list(ratings.values()), abs=0.01)


@pytest.mark.parametrize("seed", range(6))
def test_ratings_are_choixs_on_random_votes(seed):
    rng, size = np.random.default_rng(seed), 3 + 5 * seed
    strengths, votes, pairs, numbers = rng.normal(size=size), [], [], {}
    for _ in range(60 * size):
        a, b = rng.choice(size, 2, replace=False)
        p = 1 / (1 + math.exp(strengths[b] - strengths[a]))
        winner = rng.choice(["model_a", "model_b", "tie"], p=[0.8 * p, 0.8 * (1 - p), 0.2])
        votes.append((f"m{a}", f"m{b}", winner))
        i, j = (numbers.setdefault(x, len(numbers)) for x in (a, b))
        pairs += [
            (j, i) if winner == "model_b" else (i, j),
            (i, j) if winner == "model_a" else (j, i),
        ]
    expected = 1000 + POINTS * choix.ilsr_pairwise(size, pairs, tol=1e-11)
    assert each(arena(votes), "rating") == pytest.approx(expected, abs=1e-6)


def test_a_lopsided_chain_has_the_gaps_of_its_odds():
    ratings = each(arena(wins=[[n, n + 1, 10_000, 1] for n in range(60)]), "rating")
    assert np.diff(ratings) == pytest.approx([-1600] * 60, abs=1e-4)


@pytest.mark.parametrize(
    ("votes", "says"),
    [
        (case("unbeaten"), "“A” never lost or tied.*no finite"),
        (case("islands"), "“A” and “B” never met.*no unique"),
        ([("A", "B", "tie"), ("C", "B", "model_b")], "“C” never won or tied"),
    ],
)
def test_ratings_without_a_fit_are_undefined(votes, says):
    e = arena(votes)
    assert set(each(e, "rating") + each(e, "low")) == {None}
    with pytest.raises(ValueError, match=says):
        float(e["rating_1"])
    assert "undefined" in str(e)


def test_online_elo_is_fastchats_in_both_orders():
    for result in CASES["elo-order"]["results"]:
        e = arena(CASES["elo-order"]["inputs"]["votes"], k=result["settings"]["k"])
        for kind, order in ("elo", "as_given"), ("reversed_elo", "reversed"):
            assert each(e, kind) == pytest.approx(list(result["outputs"][order].values()))


def test_intervals_of_two_models_are_binomial_quantiles():
    e = arena(wins=[["A", "B", 600, 400]], resamples=10_000)
    wins = binom.ppf([0.025, 0.975], 1000, 0.6)
    expected = 1000 + 200 * np.log10(wins / (1000 - wins))
    assert [float(e["low_1"]), float(e["high_1"])] == pytest.approx(expected, abs=0.5)


def test_intervals_are_fastchats_within_the_noise_of_resampling():
    [theirs] = [x["outputs"] for x in CASES["three"]["results"] if "q025" in x["outputs"]]
    e = arena(case("three"), resamples=4000)
    assert each(e, "low") == pytest.approx(list(theirs["q025"].values()), abs=15)
    assert each(e, "high") == pytest.approx(list(theirs["q975"].values()), abs=15)


def test_the_seed_decides_the_intervals():
    first, again, other = (each(arena(case("three"), seed=seed), "low") for seed in (1, 1, 2))
    assert first == again != other


def test_too_few_votes_have_ratings_but_no_intervals():
    # In 0.75⁴ ≈ 32% of the resamples, A wins every vote.
    e = arena(case("two"))
    assert e["rating_1"].defined and "too few votes" in e["low_1"].value.reason


def test_ratings_need_no_bootstrap(monkeypatch):
    monkeypatch.delattr("metrics.benchmarks.arena.standings.bootstrap")
    assert float(arena(case("two"))["rating_1"]) == pytest.approx(THREE_TO_ONE)


def test_the_interval_of_a_lead_has_the_binomial_percentiles():
    says = arena(wins=[["A", "B", 55, 45]]).stage("ranks").says.replace("−", "-")
    limits = map(float, re.search(r"it is (-?[\d.]+) to (-?[\d.]+\d)", says).groups())
    wins = binom.ppf([0.025, 0.975], 100, 0.55)
    # One win more or less moves the gap by about 7.5 points.
    assert list(limits) == pytest.approx(400 * np.log10(wins / (100 - wins)), abs=8)
    assert "includes 0" in says


def test_a_tied_resample_is_no_lead():
    assert binom.sf(10, 20, 0.7) < 0.975 < binom.sf(9, 20, 0.7)
    assert "not statistically significant" in arena(wins=[["A", "B", 14, 6]]).summary


def test_models_that_cannot_be_told_apart_share_their_ranks():
    e = arena(wins=[["A", "B", 51, 49], ["B", "C", 90, 10], ["A", "C", 90, 10]])
    assert [row[-1] for row in e.stage("ranks").evidence[0].rows] == ["1 to 2", "1 to 2", "3"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (CASES["unknown-label"]["inputs"], "Row 2: The winner is “A”"),
        ({"votes": [("A", "B", "tie"), ("A", "B", None)]}, "Row 2: The winner is “None”"),
        ({"votes": [("A", float("nan"), "tie")]}, "Row 1: A model’s name is empty"),
        ({"votes": [("A", "B")]}, "not 2 cells"),
        ({"votes": [1, 2]}, "must be a row"),
        ({"votes": []}, "no votes"),
        ({"votes": [("A", "A", "tie")]}, "two different models"),
        ({"votes": [(n, n + 1, "tie") for n in range(500)]}, "501 models; the limit is 500"),
        ({"wins": [["A", "B", 1_000_000, 1]]}, "the limit is 1,000,000"),
        ({"wins": [["A", "B", 1, 1], ["A", "C", "x", 1]]}, "Row 2: The number of A’s wins"),
        ({}, "either"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, says):
    with pytest.raises(InputError, match=says):
        arena(**arguments)


@pytest.mark.parametrize(
    "table",
    [
        "model_a,model_b,winner\nx,y,model_a\nx,y,model_a\ny,x,model_b\nx,y,model_b",
        "x,y,model_a\nx,y,model_a\ny,x,model_b\nx,y,model_b",
        "winner;Model B;Model A\nmodel_a;y;x\nModel_A;y;x\ntie;y;x\ntie (bothbad);y;x",
        "model_a,model_b,left,right,winner\n" + "y,x,x,y,left\n" * 3 + "x,y,x,y,right",
        '{"model_a": "x", "model_b": "y", "winner": "model_a", "correct": 1}\n' * 3
        + '{"model_a": "x", "model_b": "y", "winner": "model_b", "correct": 0}',
    ],
)
def test_a_table_of_votes_goes_to_the_arena_alone(table):
    [fit] = fits_of(RawInput([File(table.encode())]))
    assert float(fit.score()["rating_1"]) == pytest.approx(THREE_TO_ONE)


def test_frames_records_and_arrays_are_read_as_rows():
    frame = pd.DataFrame(case("two"), columns=["model_a", "model_b", "winner"])
    for votes in frame.iloc[:, ::-1], frame.to_dict("records"), frame.to_numpy(), iter(case("two")):
        assert float(arena(votes)["rating_1"]) == pytest.approx(THREE_TO_ONE)
    assert metrics.explain(frame).metric == metrics.explain(case("two")).metric == "arena"


def test_a_files_bad_winner_is_named_by_its_line():
    with pytest.raises(InputError, match="Row 4: The winner is empty"):
        read("model_a,model_b,winner\nx,y,tie\n\nx,y,")


def test_counts_and_look_alike_names_are_asked_about():
    table = "model_a,model_b,winner,count\nx,y,model_a,3\nX,y,model_b,1"
    with pytest.raises(Question, match="frequencies=True"):
        read(table)
    with pytest.raises(Question, match="same model"):
        read(table, frequencies=True)
    e = read(table, frequencies=True, merge=True)
    assert float(e["rating_1"]) == pytest.approx(THREE_TO_ONE)
    assert len(each(read(table, frequencies=False, merge=False), "rating")) == 3


def test_a_vote_against_oneself_is_left_out_with_a_note():
    e = arena([*case("two"), ("A", "A", "model_a")])
    assert float(e["win_rate_1"]) == 0.75 and "1 vote between a model and itself" in e.notes[0]


# A has 3 wins, 1 loss and 4 ties, so its odds are 5 to 3.
@pytest.mark.parametrize(
    ("number", "says"),
    [
        (THREE_TO_ONE, "ties were left out"),
        (1000 + 200 * math.log10(7 / 5), "whole win"),
        (math.log(5 / 3) / 2, "log-strength"),
        (1500 + 200 * math.log10(5 / 3), "mean of 1,500"),
        (200 * math.log10(5 / 3), "mean of 0"),
        (1000 + 200 * math.log(5 / 3), "ln 10"),
    ],
)
def test_why_finds_a_planted_convention(number, says):
    assert says in str(metrics.why(f"{number:.4f}", arena(case("ties")), result="rating_1"))


def test_why_finds_online_elo():
    found = metrics.why("974.94", arena(CASES["elo-order"]["inputs"]["votes"]))
    assert "K = 32" in str(found)


def test_why_says_where_a_rating_without_a_fit_comes_from():
    assert "solver stopped" in str(metrics.why("2901.69", arena(case("unbeaten"))))


def test_the_snippet_uses_choix():
    assert reproduce(arena(case("three"))).library == "choix"


def test_the_page_says_why_there_are_no_ratings():
    assert "no finite ratings exist" in html_of(run_page("arena", wins="A\tB\t3\t0\t0"))
