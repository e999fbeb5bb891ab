import re

import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

import metrics
from metrics.reading.segments import read_aligned, read_segments
from metrics.reading.tables import read_table
from metrics.text.alterations import EDITS, edited
from tests.support import html_of, noisy_test_set, random_pairs, run_page


def test_an_empty_line_keeps_its_place():
    read = read_aligned("a b\r\n\r\nc d\r\n", [b"a b\nx y\nc d", "\nx\nc"])
    assert read.candidates == ["a b", "", "c d"]
    assert read.references == [["a b"], ["x y", "x"], ["c d", "c"]]


def test_unequal_line_counts_are_both_named():
    with pytest.raises(metrics.InputError, match=r"3 lines.*reference 1\D*2\b"):
        read_aligned("a\nb\nc", ["a\nb\n"])


@pytest.mark.parametrize(
    "table",
    [
        '{"candidate": "a, b", "references": ["x", "y"]}\n{"candidate": "", "references": ["z"]}',
        'hypothesis,ref1,ref2\n"a, b",x,y\n,z,',
        "candidate\treferences\na, b\t['x', 'y']\n\t['z']",
        '[{"candidate": "a, b", "reference": "x", "reference2": "y"},'
        ' {"candidate": "", "reference": "z", "reference2": null}]',
    ],
)
def test_a_table_of_segments(table):
    read = read_segments(read_table(table))
    assert (read.candidates, read.references) == (["a, b", ""], [["x", "y"], ["z"]])


@pytest.mark.parametrize(
    ("candidate", "reference", "rouge1", "rouge2"),
    [("", "e f g h", 0, 0), ("?!", "e f g h", 0, 0), ("e", "e f g", 1 / 2, 0), ("", "e", 0, 0)],
)
def test_a_candidate_too_short_to_score_counts_as_0(candidate, reference, rouge1, rouge2):
    e = metrics.corpus(["a b c d", candidate], ["a b c d", reference])
    means = [float(e[f"mean_{key}"]) for key in ("bleu", "rouge1", "rouge2")]
    assert means == [1 / 2, (1 + rouge1) / 2, (1 + rouge2) / 2]
    assert any(re.search(r"Mean BLEU\D*0\D*1 candidate", note) for note in e.notes)


def test_emptying_a_candidate_raises_no_mean():
    candidates, references = map(list, zip(*random_pairs(12, ["a", "b"], longest=6), strict=True))
    before = metrics.corpus(candidates, references)
    for i in range(len(candidates)):
        after = metrics.corpus([*candidates[:i], "", *candidates[i + 1 :]], references)
        for key in "mean_bleu", "mean_rouge1", "mean_rouge2", "mean_rougeL":
            assert float(after[key]) <= float(before[key])


def test_a_short_copy_of_the_reference_does_not_lower_a_mean():
    reports, texts = [], ["a b c d", "Yes."] * 200
    e = metrics.corpus(texts, texts, progress=reports.append)
    assert (float(e["mean_bleu"]), float(e["mean_rouge2"])) == (1, 1)
    assert re.search(r"Mean BLEU\D* out\D*200\b", e.notes[0])
    assert reports == sorted(reports) != []


def test_each_segments_rouge_is_that_of_rouge_score():
    candidates, references = noisy_test_set(30, words=6)
    e = metrics.corpus(candidates, references, rouge_preset="rouge-score")
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])
    each = [scorer.score_multi(*pair) for pair in zip(references, candidates, strict=True)]
    for v in "12L":
        assert e.detail[f"ROUGE-{v}"] == pytest.approx([x[f"rouge{v}"].fmeasure for x in each])


@pytest.mark.parametrize(
    ("texts", "tokenizer"),
    [
        (noisy_test_set(20), "13a"),
        ((["我们明天早上坐火车去海边。"], [["我们明天下午坐火车去海边。"]]), "zh"),
        ((["あしたは電車でうみへいきます。"], [["あしたはバスでうみへいきます。"]]), "char"),
    ],
)
def test_sacrebleus_figure_stands_beside_ours(texts, tokenizer):
    candidates, references = texts
    streams = list(zip(*references, strict=True))
    theirs = sacrebleu.corpus_bleu(candidates, streams, tokenize=tokenizer).score
    e = metrics.corpus(candidates, references)
    assert float(e["sacrebleu"]) == pytest.approx(theirs / 100)
    assert f"{theirs:.2f} out of 100" in e.stage("sacrebleu").says
    for told in e, metrics.corpus_bleu(candidates, references):
        assert f"sacreBLEU library gives {theirs / 100:.4f}" in told.summary


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({}, "With capitals kept and punctuation counted,"),
        ({"preset": "sacrebleu-corpus", "lowercase": True}, "With capitals kept,"),
        ({"preset": "sacrebleu-corpus", "max_order": 2}, "With n-grams of up to 4 tokens,"),
    ],
)
def test_the_summary_names_the_settings_in_which_sacrebleu_differs(settings, named):
    assert named in metrics.corpus(["A b c d e f."], ["a b c d e g."], **settings).summary


def test_the_page_keeps_sacrebleu_and_rouge_off_its_main_line_until_they_are_asked_for():
    plain = html_of(run_page("corpus"))
    assert "sacreBLEU" not in plain and "ROUGE" not in plain
    asked = html_of(run_page("corpus", ["libraries"], show="rougeL"))
    assert "<b>0.4472</b>" in asked and "Mean ROUGE-L" in asked


def test_the_counts_of_each_segment_add_up_to_the_pooled_ones():
    e = metrics.corpus(["a b c", "d x"], ["a b y", "d e"], max_order=2)
    [table] = e.stage("p1").evidence
    assert table.rows[:2] == [("1", "2/3", "1/2"), ("2", "1/2", "0/1")]
    assert [cell.text for cell in table.rows[2][1:]] == ["3/5", "1/3"]


def test_sacrebleus_figure_is_not_repeated_under_its_own_preset():
    assert "sacreBLEU" not in metrics.corpus(*noisy_test_set(5), preset="sacrebleu-corpus").summary


def test_a_segment_too_long_for_sacrebleus_tokenizer_keeps_our_score():
    e = metrics.corpus(["a, " * 3000], ["a, " * 3000])
    assert (e["bleu"].value, e["sacrebleu"].defined) == (1, False)


def test_compare_points_out_a_disagreement():
    e = metrics.compare(["e d c b a", "a b c x y"], "a b c d e")
    assert e.summary.startswith("The metrics disagree")
    assert "Candidate A has the highest score on ROUGE-1" in e.summary


def test_each_edit_of_the_words_costs_something_but_shuffling_fools_rouge_1():
    text = "the night train leaves the old station at nine"
    e = metrics.compare([text, *(edited(text, edit) for edit in list(EDITS)[:4])], text)
    assert [float(score) < 1 for score in e.detail.scores["rouge1"]] == [
        False,
        False,
        True,
        True,
        True,
    ]
    assert all(float(score) < 1 for score in e.detail.scores["bleu4"][1:])


def test_two_tables_are_not_scored_as_lines():
    assert read_aligned(",prediction\n0,a b", [",reference\n0,a c"])[:2] == (["a b"], [["a c"]])


@pytest.mark.parametrize("variant", ["1", "2", "L", "Lsum"])
def test_rouge_of_a_test_set_is_the_mean_in_rouge_score(variant):
    candidates, references = noisy_test_set(30, words=6)
    e = metrics.corpus_rouge(candidates, references, variant=variant, preset="rouge-score")
    scorer, name = RougeScorer([f"rouge{variant}"]), f"rouge{variant}"
    each = [scorer.score_multi(*pair)[name] for pair in zip(references, candidates, strict=True)]
    assert float(e["rouge"]) == pytest.approx(sum(x.fmeasure for x in each) / 30)
    mean_recall = sum(x.recall for x in each) / 30
    assert "recall" in metrics.why(f"{mean_recall:.6f}", e).causes[0].description


def test_rouge_of_a_test_set_treats_short_segments_as_the_corpus_does():
    # One segment scores 1, one is too short and wrong, and one is too short but right.
    e = metrics.corpus_rouge(["a b c", "x", "yes"], ["a b c", "p", "yes"], variant=2)
    assert float(e["rouge"]) == 1 / 2
    assert len(e.notes) == 2
