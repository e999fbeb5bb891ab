"""The paired bootstrap, against sacrebleu's and against scoring each resample's texts again."""

import json
import random
import re
from pathlib import Path

import jiwer
import numpy as np
import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.significance import PairedTest
from scipy import stats

from metrics import InputError, corpus_difference
from metrics.cli import main
from metrics.overlap.records import TEST_SETS
from tests.support import noisy_test_set


def two_systems(segments, seed=0, damage=0.04):
    """B is A with a few words changed, and A is the same with fewer."""
    rng, (texts, references) = random.Random(seed), noisy_test_set(segments)

    def garbled(share):
        return [" ".join("odd" if rng.random() < share else x for x in t.split()) for t in texts]

    return garbled(0.03), garbled(damage), references


def sacrebleus_p(a, b, references, metric, resamples=1000):
    test = PairedTest(
        [("a", a), ("b", b)],
        {"metric": metric},
        references=[[first for first, *_ in references]],
        test_type="bs",
        n_samples=resamples,
    )
    _, (_, result) = list(test()[1].items())[1]
    return result.p_value


@pytest.mark.parametrize(("segments", "seed"), [(41, 1), (120, 2), (333, 3)])
def test_sacrebleus_p_value_is_reproduced(segments, seed):
    texts = two_systems(segments, seed, damage=0.033)
    e = corpus_difference(*texts, test="sacrebleu")
    assert float(e["p_value"]) == pytest.approx(sacrebleus_p(*texts, sacrebleu.BLEU()))
    assert float(e["p_value"]) > 0.002
    assert "seed=12345" in e.signature


def test_sacrebleus_p_value_is_reproduced_for_chrf():
    texts = two_systems(60, damage=0.033)
    e = corpus_difference(*texts, metric="chrf", test="sacrebleu")
    assert float(e["p_value"]) == pytest.approx(sacrebleus_p(*texts, sacrebleu.CHRF()))


@pytest.mark.parametrize("metric", TEST_SETS)
def test_a_system_against_itself_is_never_significant(metric):
    a, _, references = two_systems(40)
    assert corpus_difference(a, a, references, metric=metric)["p_value"].value == 1
    quirk = corpus_difference(a, a, references, metric=metric, test="sacrebleu")
    assert float(quirk["p_value"]) == 1 / 1001
    assert "cannot tell" in quirk.summary
    assert "flaw of that test" in " ".join(quirk.notes)


def test_each_resample_equals_scoring_the_drawn_texts():
    a, b, references = two_systems(35)
    e = corpus_difference(a, b, references, metric="wer", seed=7, resamples=80)
    drawn = np.random.default_rng(7).choice(35, size=(80, 35))
    gaps = []
    for row in drawn:
        said = [references[i][0] for i in row]
        gaps.append(jiwer.wer(said, [a[i] for i in row]) - jiwer.wer(said, [b[i] for i in row]))
    assert e.detail.gaps == pytest.approx(gaps)
    k = sum(
        jiwer.wer(r[0], x) != jiwer.wer(r[0], y) for x, y, r in zip(a, b, references, strict=True)
    )
    assert k <= e.detail.differing < 30
    k, gap = e.detail.differing, float(e["difference"])
    stretch = stats.t.ppf(0.975, k - 1) / stats.norm.ppf(0.975) * (k / (k - 1)) ** 0.5
    ends = gap + stretch * (np.sort(gaps)[[1, -2]] - gap)
    assert [float(e["low"]), float(e["high"])] == pytest.approx(ends)
    assert float(e.stages[1].steps[-1]) == pytest.approx(gaps[0])


@pytest.mark.parametrize("metric", TEST_SETS)
def test_the_better_system_is_ahead_whichever_way_the_metric_runs(metric):
    e = corpus_difference(*two_systems(60, damage=0.3), metric=metric)
    assert e.summary.startswith("A is ahead")
    assert "is statistically significant" in e.summary


def test_a_few_segments_cannot_make_a_gap_clear():
    references = ["one two three four five"] * 3
    e = corpus_difference(references, ["one two three four six"] * 3, references)
    assert float(e["p_value"]) == 2 / 2**3


def test_the_segments_that_move_the_gap_most_come_first():
    a, _, references = two_systems(300)
    b = list(a)
    b[250], b[17] = "odd", a[17].partition(" ")[2]
    rows = corpus_difference(a, b, references, resamples=40).stage("movers").evidence[0].rows
    assert rows[0][0] == "251"


def test_progress_runs_from_start_to_end():
    shares = []
    corpus_difference(*two_systems(300), resamples=300, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.4 < shares[-1] == 1


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"resamples": 10_001}, "resamples.*limit.* 10,000"),
        ({"candidates_b": ["one"]}, r"3 candidates\D*A\b\D*1\D*B\b"),
        ({"metric": "meteor"}, "one of bleu"),
        ({"metric": "wer", "max_order": 2}, "max_order.* not .*word error rate"),
    ],
)
def test_refusals(changes, says):
    a, b, references = two_systems(3)
    with pytest.raises(InputError, match=says):
        corpus_difference(
            **{"candidates_a": a, "candidates_b": b, **changes}, references=references
        )


def test_the_command(capsys):
    a, b, references = (f"assets/samples/system_{x}.txt" for x in ("a", "b", "references"))
    assert main(["difference", a, b, "-r", references, "--metric=wer", "--format=json"]) == 0
    texts = [Path(file).read_text(encoding="utf-8").splitlines() for file in (references, a)]
    results = json.loads(capsys.readouterr().out)["results"]
    assert results["score_a"]["value"] == pytest.approx(jiwer.wer(*texts))
    assert main(["difference", a, "assets/samples/candidates.txt", "-r", references]) == 2
    assert re.search(r"System B\D*6 lines", capsys.readouterr().err)
    assert main(["difference", a, "assets/samples/candidates.txt", "-r", references, "--join"]) == 0


def test_each_resample_of_rouge_equals_the_mean_of_the_drawn_segments():
    a, b, references = two_systems(35)
    e = corpus_difference(a, b, references, metric="rouge", variant="L", preset="rouge-score")
    scorer = RougeScorer(["rougeL"])
    of_a, of_b = (
        np.array(
            [scorer.score_multi(*x)["rougeL"].fmeasure for x in zip(references, side, strict=True)]
        )
        for side in (a, b)
    )
    drawn = np.random.default_rng(12345).choice(35, size=(1_000, 35))
    assert e.detail.gaps == pytest.approx((of_a - of_b)[drawn].mean(axis=1))
