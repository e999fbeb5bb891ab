import json
import random
import re
from math import log2
from pathlib import Path

import numpy as np
import pytest
import pytrec_eval
from sklearn.metrics import average_precision_score, ndcg_score

import metrics
from metrics import InputError, practice
from metrics.cli import main
from metrics.reproduce import reproduce
from metrics.retrieval.titles import Search
from tests.snippets import promised
from tests.support import ROOT, recorded

RUN, QRELS = (str(ROOT / f"assets/samples/search.{kind}") for kind in ("run", "qrels"))


def measures(k):
    """trec_eval's name for each of our results."""
    return {
        "precision_at_k": f"P_{k}",
        "recall_at_k": f"recall_{k}",
        "reciprocal_rank": "recip_rank",
        "average_precision": "map",
        "ndcg": "ndcg",
        "ndcg_at_k": f"ndcg_cut_{k}",
    }


def by_trec_eval(run, qrels, k):
    names = measures(k)
    queries = pytrec_eval.RelevanceEvaluator(qrels, [*names.values()]).evaluate(run).values()
    return {key: sum(q[name] for q in queries) / len(queries) for key, name in names.items()}


def values(e):
    return {key: result.float_or_none for key, result in e.results.items()}


@pytest.mark.parametrize("case", recorded("trec_eval"), ids=lambda case: case["id"])
def test_recorded_runs(case):
    expected = {key: case["mean"][name] for key, name in measures(3).items()}
    assert values(
        metrics.mean_ranking(case["run"], case["qrels"], k=3, complete=False)
    ) == pytest.approx(expected)


def test_random_lists_equal_trec_eval():
    rng = random.Random(1)
    for _ in range(300):
        grades = rng.choices([-1, 0, 0, 0, 1, 2, 3], k=rng.choice([1, 4, 12, 150]))
        judged = grades + rng.choices([0, 1, 4], k=rng.randint(0, 3))
        k = rng.choice([1, 3, 10, 120])
        if max(judged) > 0:
            run = {"q": {f"d{n}": -n for n in range(len(grades))}}
            qrels = {"q": {f"d{n}": grade for n, grade in enumerate(judged)}}
            ours = metrics.ranking(grades, judged=judged, k=k)
            assert values(ours) == pytest.approx(by_trec_eval(run, qrels, k))


def test_random_runs_with_ties_and_missing_queries_equal_trec_eval():
    rng = random.Random(2)

    def side(options):
        return {
            f"q{query}": {f"d{n}": rng.choice(options) for n in rng.sample(range(25), size)}
            for query, size in enumerate(rng.choices(range(1, 20), k=6))
            if query == 0 or rng.random() < 0.8
        }

    for _ in range(200):
        run, qrels = side([-2.5, 0.0, 1.0, 1.001, 7.0]), side([0, 0, 0, 1, 2, 3])
        k = rng.choice([1, 5, 30])
        ours, expected = metrics.mean_ranking(run, qrels, k=k), by_trec_eval(run, qrels, k)
        # pytrec_eval averages over the judged queries that the run has. The others score 0.
        share = len(run.keys() & qrels.keys()) / len(qrels)
        assert values(ours) == pytest.approx({key: share * x for key, x in expected.items()})
        assert values(metrics.mean_ranking(run, qrels, k=k, complete=False)) == pytest.approx(
            expected
        )


def test_scores_that_differ_only_beyond_32_bits_keep_their_order():
    e = metrics.mean_ranking({"q": {"a": 1 + 1e-9, "b": 1.0}}, {"q": {"a": 1}})
    assert float(e["reciprocal_rank"]) == 1
    assert reproduce(e).library != "pytrec_eval"


def test_the_retrieved_items_alone_equal_scikit_learn():
    rng = random.Random(3)
    for _ in range(60):
        grades = np.array(rng.sample([2, *rng.choices([0, 0, 1, 2, 3], k=9)], 10))
        scores, given = -np.arange(10), {"judged": [*grades, 3], "k": 4, "relevant": "retrieved"}
        e, steep = (metrics.ranking(grades, **given, gain=x) for x in ("linear", "exponential"))
        ap = average_precision_score(grades > 0, scores)
        assert float(e["average_precision"]) == pytest.approx(ap)
        assert float(e["ndcg_at_k"]) == pytest.approx(ndcg_score([grades], [scores], k=4))
        assert float(steep["ndcg"]) == pytest.approx(ndcg_score([2**grades - 1], [scores]))


def test_the_textbook_discount_spares_rank_2():
    e = metrics.ranking("1, 3, 2", discount="textbook")
    assert float(e["ndcg"]) == pytest.approx((1 + 3 + 2 / log2(3)) / (3 + 2 + 1 / log2(3)))


def test_nothing_relevant_is_undefined_until_it_joins_a_mean():
    e = metrics.ranking([0, 0])
    assert list(values(e).values()) == [0, None, 0, None, None, None]
    assert re.search(r"query[^.]* 0\b", e.notes[0])


def test_every_convention_of_a_run_is_said_aloud():
    run = {"tied": {"a": 1, "b": 1}, "empty": {"a": 1}, "stray": {"a": 1}}
    qrels = {"tied": {"a": 1}, "empty": {"a": 0}, "absent": {"a": 1}}
    e = metrics.mean_ranking(run, qrels)
    said = {"stray": "never judged", "absent": "count as 0", "tied": "are tied", "empty": "0/0"}
    for note, (query, words) in zip(e.notes, said.items(), strict=True):
        assert f"“{query}”" in note
        assert words in note
    assert float(e["reciprocal_rank"]) == 1 / 6
    assert float(metrics.mean_ranking(run, qrels, complete=False)["reciprocal_rank"]) == 1 / 4


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"grades": ""}, "list is empty"),
        ({"grades": "1 x"}, "rank 2 .*a number"),
        ({"grades": [0.5]}, "whole number"),
        ({"grades": [101]}, "limit of 100"),
        ({"grades": [0] * 1_000_001}, "limit is 1,000,000"),
        ({"grades": [1], "k": 0}, "cut-off"),
        ({"grades": [1, 1], "judged": [1, 2]}, r"2 results.*grade 1\b.*judged\D*1\b"),
    ],
)
def test_a_bad_list(arguments, says):
    with pytest.raises(InputError, match=says):
        metrics.ranking(**arguments)


@pytest.mark.parametrize(
    ("run", "says"),
    [
        ({"Q1": {"a": 1}}, "No query.*both"),
        ({"1": {"a": float("nan")}}, "not a number"),
        ({"1": {"a": "high"}}, "not a number"),
        ({"1": ["a"]}, "must be a dictionary"),
        ({}, "no results"),
    ],
)
def test_a_bad_run(run, says):
    with pytest.raises(InputError, match=says):
        metrics.mean_ranking(run, {1: {"a": 1}})


LIST = metrics.ranking([0, 3, 1, 0, 2], judged=[3, 2, 2, 1], k=3)
DCG = 3 / log2(3) + 1 / 2


@pytest.mark.parametrize(
    ("result", "number", "cause"),
    [
        ("average_precision", (1 / 2 + 2 / 3 + 3 / 5) / 3, "scikit-learn"),
        ("average_precision", (1 / 2 + 2 / 3) / 4, "cut at k"),
        ("average_precision", (1 / 2 + 2 / 3) / 3, "min(k, relevant)"),
        ("average_precision", (1 / 2 + 2 / 5) / 3, "grades of 2 or more"),
        ("average_precision", (1 + 2 / 3 + 3 / 4) / 4, "reversed"),
        ("ndcg_at_k", (7 / log2(3) + 1 / 2) / (7 + 3 / log2(3) + 3 / 2), "2^grade − 1"),
        ("ndcg_at_k", (3 + 1 / log2(3)) / (3 + 2 + 2 / log2(3)), "no discount at ranks 1 and 2"),
        ("ndcg_at_k", DCG / (3 + 1 / log2(3)), "only the top k"),
        ("ndcg_at_k", DCG / (3 + 2 / log2(3) + 1 + 1 / log2(5)), "not cut at k"),
        ("ndcg_at_k", DCG, "not divided"),
    ],
)
def test_why_names_a_mistake_in_a_list(result, number, cause):
    causes = metrics.why(f"{number:.6f}", LIST, result=result).causes
    assert cause in " ".join(way for found in causes for way in found.ways)


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        (1 / 4 / 2, "nothing relevant"),
        (1 / 4 / 2, "complete = false"),
        (1 / 2 / 3, "order of the file"),
        (1 / 3, "never judged are removed"),
    ],
)
def test_why_names_a_mistake_in_a_run(number, cause):
    run = {"tied": {"x": 2, "a": 1, "b": 1, "c": 1}, "empty": {"a": 1}}
    e = metrics.mean_ranking(run, {"tied": {"a": 1}, "empty": {"a": 0}, "absent": {"a": 1}})
    causes = metrics.why(f"{number:.6f}", e, result="reciprocal_rank").causes
    assert cause in " ".join(way for found in causes for way in found.ways)


def test_the_snippet_is_for_pytrec_eval(run_code):
    found = reproduce(LIST)
    assert found.library == "pytrec_eval"
    assert run_code(found.code) == promised(found, LIST)


def test_the_command_gives_the_means(capsys):
    assert main(["ranking", RUN, "--qrels", QRELS, "--k", "3", "--format", "json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    run, qrels = (Path(file).read_text(encoding="utf-8").splitlines() for file in (RUN, QRELS))
    expected = by_trec_eval(pytrec_eval.parse_run(run), pytrec_eval.parse_qrel(qrels), 3)
    assert {key: result["value"] for key, result in results.items()} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ([RUN], "The judgments are missing"),
        (["--qrels", QRELS], "required: RUN"),
        ([RUN, "--grades", "1"], "RUN does not"),
        ([QRELS, "--qrels", RUN], "swapped"),
    ],
)
def test_the_command_says_what_is_amiss(arguments, says, capsys):
    assert main(["ranking", *arguments]) == 2
    assert says in capsys.readouterr().err


def test_a_basic_answer_follows_from_what_the_student_is_shown():
    for number in range(1, 60):
        task = practice.exercise("ranking", number)
        rows = list(enumerate(task.given.rows))
        run = {"q": {str(n): -n for n, (rank, _) in rows if rank.isdecimal()}}
        qrels = {"q": {str(n): int(relevant == "yes") for n, (_, relevant) in rows}}
        k = int("".join(filter(str.isdecimal, task.question)) or 1)
        expected = by_trec_eval(run, qrels, k)[task.result]
        assert float(task.explanation[task.result]) == pytest.approx(expected)


def test_the_charts_hold_the_scores_at_every_cut_off():
    e = metrics.ranking([0, 2, 1], judged=[2, 1, 1], k=2)

    def line(stage, series):
        points = e.stage(stage).evidence[-1].datasets["points"]
        return [point["score"] for point in points if point["series"] == series]

    assert line("recall", "Precision") == [0, 1 / 2, 2 / 3]
    assert line("recall", "Recall") == [0, 1 / 3, 2 / 3]
    assert line("ndcg_at_k", "This list") == pytest.approx([0, 2 / log2(3), 2 / log2(3) + 1 / 2])
    assert line("ndcg_at_k", "Ideal list") == pytest.approx([2, 2 + 1 / log2(3), 2.5 + 1 / log2(3)])


def test_a_title_moves_with_its_result_and_stays_when_it_is_judged_anew():
    search = Search("query", list("abcd"))
    assert search.after_edit([0, 1, 0], [0, 0, 1]).titles == list("acbd")
    assert search.after_edit([0, 1, 0], [0, 1, 1]).titles == list("abcd")
    assert search.swapped(0).titles == list("bacd")
