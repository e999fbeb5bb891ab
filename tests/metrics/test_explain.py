"""`explain` chooses the metric from the kind of data."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, roc_auc_score

import metrics
from metrics import InputError, Question, explain
from metrics.choosing import kinds_taken
from metrics.cli import main
from tests.support import ROOT

SAMPLES, FIELD = ROOT / "assets/samples", ROOT / "tests/data/field"
ACTUAL, PREDICTED, SCORES = [1, 0, 1, 1, 0], [1, 1, 0, 1, 0], [0.9, 0.6, 0.4, 0.8, 0.1]


@pytest.mark.parametrize(
    ("inputs", "metric"),
    [
        ((ACTUAL, PREDICTED), "counts"),
        ((np.array(ACTUAL), iter(PREDICTED)), "counts"),
        ((["cat", "dog", "cat"], ["cat", "cat", "dog"]), "classes"),
        (([0, 1] * 3_000 + [2], [0, 1] * 3_000 + [1]), "classes"),
        ((pd.Series(ACTUAL), np.array(SCORES)), "thresholds"),
        ((ACTUAL, np.array([[1 - p, p] for p in SCORES])), "calibration"),
        (([0, 2], [[0.7, 0.2, 0.1], [0.1, 0.2, 0.7]]), "calibration"),
        (("label,p_a,p_b,p_c\na,0.7,0.2,0.1\nb,0.1,0.2,0.7",), "calibration"),
        (('label,probs\n0,"[0.7, 0.3]"\n1,"[0.2, 0.8]"',), "calibration"),
        (([["B-PER", "O"]], [["O", "O"]]), "entities"),
        ((["soup:positive; tea:negative"], ["soup:negative"]), "aspects"),
        (("the cat sat", "the cat sat down"), "bleu"),
        (("the cat sat", ["a cat sat", "the cat lay"]), "bleu"),
        (
            (["the cat sat down", "a dog ran off"], ["the cat sat up", "a dog ran by"]),
            "corpus_bleu",
        ),
        (({"q": {"a": 2.5, "b": 1}}, {"q": {"b": 1}}), "mean_ranking"),
        ((pd.DataFrame({"y_pred": PREDICTED, "age": SCORES, "y_true": ACTUAL}),), "counts"),
        ((pd.DataFrame({"one": ACTUAL, "other": SCORES}),), "thresholds"),
        ((pd.crosstab(pd.Series([0, 1, 2], name="true"), pd.Series([0, 1, 2])),), "classes"),
        ((np.array([[45, 5], [10, 40]]),), "counts"),
        (("TP=40 FP=5 FN=10 TN=45",), "counts"),
        (("y_true = [1, 0, 1, 1]\ny_pred = [1, 1, 0, 1]",), "counts"),
        (("the cat sat on the mat\nthe cat is on the mat",), "bleu"),
        (([-0.5, -2.0, -0.1],), "perplexity"),
        (("eval_loss: 0.87",), "perplexity"),
        (("0 1 1 0 2",), "ranking"),
        ((SAMPLES / "labels.csv",), "classes"),
        ((str(SAMPLES / "scores.csv"),), "thresholds"),
        ((["art, film, jazz", "art, jazz, pop", "pop"], ["art, film, pop"] * 3), "multilabel"),
        ((SAMPLES / "label_sets.csv",), "multilabel"),
        ((FIELD / "lists-of-labels.csv",), "multilabel"),
        ((FIELD / "indicator-lists.json",), "multilabel"),
        ((SAMPLES / "grades.csv",), "agreement"),
        (("id,expert_rating,bleu\n1,4,0.31\n2,2,0.12\n3,4,0.27",), "agreement"),
        (("human,llm_judge\npass,pass\nfail,pass\nfail,fail",), "agreement"),
        (("human,gpt_prediction\na,a\nb,c\nc,c",), "classes"),
        (([1, 2, 3, 4, 5, 3], [2, 2, 4, 5, 5, 3]), "classes"),
        ((SAMPLES / "both_orders.csv",), "both_orders"),
        ((["model_1", "tie"], ["model_2", "tie"]), "both_orders"),
        ((SAMPLES / "reviews.csv",), "aspects"),
        ((SAMPLES / "tags.txt",), "entities"),
        ((SAMPLES / "segments.jsonl",), "corpus_bleu"),
        ((SAMPLES / "logprobs.tsv",), "perplexity"),
        ((SAMPLES / "run.csv",), "benchmark"),
        ((SAMPLES / "leaderboard.csv",), "leaderboard_average"),
        ((SAMPLES / "votes.csv",), "arena"),
        ((SAMPLES / "candidates.txt", SAMPLES / "references.txt"), "corpus_bleu"),
        ((SAMPLES / "search.run", SAMPLES / "search.qrels"), "mean_ranking"),
        ((SAMPLES / "run_a.csv", SAMPLES / "run_b.csv"), "difference"),
        ((FIELD / "headline.eval",), "benchmark"),
        ((FIELD / "vllm.txt",), "perplexity"),
        ((FIELD / "weka.txt",), "classes"),
        ((FIELD / "fairseq.txt",), "corpus_bleu"),
        ((FIELD / "retrieved-and-expected.csv",), "mean_ranking"),
        ((FIELD / "kaldi.txt", FIELD / "kaldi.ref.txt"), "corpus_bleu"),
        ((FIELD / "beir.json", FIELD / "beir.qrels.tsv"), "mean_ranking"),
    ],
)
def test_the_kind_of_data_chooses_the_metric(inputs, metric):
    assert explain(*inputs).metric == metric


def test_the_numbers_are_scikit_learns():
    assert explain(ACTUAL, PREDICTED)["f1"] == pytest.approx(f1_score(ACTUAL, PREDICTED))
    frame = pd.DataFrame({"score": SCORES, "label": ACTUAL})
    assert explain(frame)["roc_auc"] == pytest.approx(roc_auc_score(ACTUAL, SCORES))


def test_other_metrics_of_the_same_data_are_named_and_can_be_chosen():
    assert "rouge, chrf, wer and bertscore" in explain("a b c", "a b d").notes[0]
    assert explain("a b c", "a b d", metric="wer")["wer"] == pytest.approx(1 / 3)
    assert explain("a b c", "a b d", variant="2")["recall"] == 0.5
    with pytest.raises(InputError, match="one of bleu, rouge, chrf, wer"):
        explain("a b c", "a b d", metric="counts")
    with pytest.raises(InputError, match="no setting colour"):
        explain("a b c", "a b d", colour="red")


def test_a_table_of_two_kinds_gets_a_question_whose_answers_work():
    frame = pd.DataFrame({"y_true": ACTUAL, "y_pred": PREDICTED, "y_score": SCORES})
    with pytest.raises(Question) as asked:
        explain(frame)
    chosen = [explain(frame, **option.answer).metric for option in asked.value.options]
    assert chosen == ["counts", "thresholds"]


def test_a_metrics_own_question_is_passed_on():
    labels = ["fraud", "legit", "fraud", "fraud", "legit"]
    with pytest.raises(Question, match="positive='fraud'"):
        explain(labels, SCORES)
    assert explain(labels, SCORES, positive="fraud")["recall"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("inputs", "says"),
    [
        ((FIELD / "nested-stats.json",), "a table of"),
        ((FIELD / "one-hot-arrays.txt",), "one-hot"),
        ((FIELD / "regression.csv",), "continuous measurements"),
        ((SAMPLES / "candidates.txt",), "plain text that begins"),
        ((SAMPLES / "search.qrels",), "judgments, without its run"),
        ((pd.DataFrame({"city": ["Oslo", "Lima"], "sea": ["North", "Pacific"]}),), "“city” and"),
        (("[[0.9 0.1]\n [0.2 0.8]]",), "normalized matrix"),
        ((SCORES, ACTUAL), "labels first"),
    ],
)
def test_data_that_fits_nothing_is_described(inputs, says):
    with pytest.raises(InputError, match=says) as refusal:
        explain(*inputs)
    assert all(kind in str(refusal.value) for kind in kinds_taken())


@pytest.mark.parametrize(
    ("inputs", "says"),
    [(("gone.csv",), "Cannot read"), ((), "one or two"), (([], []), "empty"), ((3,), "a list")],
)
def test_bad_input_is_named(inputs, says):
    with pytest.raises(InputError, match=says):
        explain(*inputs)


def test_the_command_passes_flags_on_and_names_them_in_a_question(capsys):
    assert main(["explain", str(FIELD / "fraud.csv")]) == 2
    assert "--positive fraud" in capsys.readouterr().err
    flags = ["--positive", "fraud", "--at", "0.3", "--format", "json"]
    assert main(["explain", str(FIELD / "fraud.csv"), *flags]) == 0
    by_kind = json.loads(capsys.readouterr().out)
    assert main(["thresholds", str(FIELD / "fraud.csv"), *flags]) == 0
    assert by_kind["results"] == json.loads(capsys.readouterr().out)["results"]


@pytest.mark.parametrize("score", [metrics.counts, metrics.classes, metrics.thresholds, explain])
def test_scikit_learns_keywords_get_ours(score):
    with pytest.raises(TypeError, match=r"does not take y_true=.*actual"):
        score(y_true=ACTUAL, y_pred=PREDICTED)


@pytest.mark.parametrize("actual", [["cat", "dog", "fox", "cat"], ["cat", "dog", "cat", "dog"]])
def test_a_few_scores_beside_names_are_never_classes(actual):
    scores = [0.9, 0.2, 0.6, 0.3]
    with pytest.raises(metrics.Question, match="No predicted label"):
        metrics.classes(actual, scores)
    assert metrics.explain(actual, scores, positive="cat").metric == "thresholds"
