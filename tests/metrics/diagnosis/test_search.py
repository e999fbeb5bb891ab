"""The order of causes, their mechanisms, and a search that cannot try everything."""

import json
import re

import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

import metrics
from metrics.cli import main
from metrics.diagnosis import search
from metrics.registry import record_of
from tests.support import noisy_test_set

FROGS = (
    "Scientists discovered a new species of frogs in Peru.",
    "A new frog species was discovered in Peru by scientists.",
)
CANDIDATES, REFERENCES = noisy_test_set(200)
FIRST = [row[0] for row in REFERENCES]
LARGE = metrics.corpus(CANDIDATES, REFERENCES)


def test_causes_that_fit_by_coincidence_stand_apart_and_the_likeliest_leads():
    score = RougeScorer(["rougeL"]).score(FROGS[1], FROGS[0])["rougeL"].fmeasure
    diagnosis = metrics.why(repr(score), metrics.rouge(*FROGS))
    first, *rest = diagnosis.causes
    assert first.settings == {"variant": "L"}
    assert "tokenizer" not in first.description
    assert any(re.fullmatch(r"[^;]*“Peru\.”[^;]*“Peru”[^;]*", x.mechanism) for x in rest)
    assert re.search("likel.*first", diagnosis.verdict)


def test_only_the_defaults_that_mattered_are_named():
    ours, theirs = "The night train left an old station", "the night train left an old depot"
    score = sacrebleu.sentence_bleu(ours, [theirs]).score
    cause = metrics.why(f"{score:.4f}", metrics.bleu(ours, theirs)).causes[0]
    assert cause.settings["preset"] == "sacrebleu-sentence"
    capitals, scale = cause.mechanism.split("; ")
    assert re.search("“The”.*“the”.*lowercase = false", capitals)
    assert "100" in scale


def test_several_defaults_can_matter_at_once():
    ours, theirs = "We sail at dawn, Tom said", "we sail at noon, Tom says"
    score = sacrebleu.sentence_bleu(ours, [theirs]).score
    mechanism = metrics.why(f"{score:.4f}", metrics.bleu(ours, theirs)).causes[0].mechanism
    for part in "“dawn” and “,”", "“We”[^;]*“we”", r"\bno [^;]*(3|trigram)[^;]*match":
        assert re.search(part, mechanism)


def test_few_digits_are_said_to_prove_little():
    e = metrics.corpus(CANDIDATES[:20], REFERENCES[:20])
    score = sacrebleu.corpus_bleu(CANDIDATES[:20], [FIRST[:20]]).score
    assert "coincidence" in metrics.why(f"{score:.1f}", e).notes[0]
    assert metrics.why(f"{score:.6f}", e).notes == []


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ({}, {}),
        ({"lowercase": True}, {"lowercase": True}),
        ({"tokenize": "intl"}, {"tokenizer": "intl"}),
        ({"tokenize": "intl", "lowercase": True}, {"tokenizer": "intl", "lowercase": True}),
    ],
)
def test_sacrebleus_options_are_found_on_200_lines(options, settings):
    score = sacrebleu.corpus_bleu(CANDIDATES, [FIRST], **options)
    for typed in f"{score.score:.4f}", str(score):
        cause = metrics.why(typed, LARGE).causes[0]
        assert {"preset": "sacrebleu-corpus", **settings}.items() <= cause.settings.items()
        assert "sacrebleu-sentence" not in cause.description


def test_a_sacrebleu_line_leads_to_three_changes_within_a_few_recounts(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 8 * record_of(LARGE).diagnostics.size(LARGE))
    scorer = sacrebleu.BLEU(tokenize="intl", lowercase=True, smooth_method="add-k")
    cause = metrics.why(str(scorer.corpus_score(CANDIDATES, [FIRST])), LARGE).causes[0]
    wanted = {"tokenizer": "intl", "lowercase": True, "smoothing": "add-k"}
    assert wanted.items() <= cause.settings.items()


def test_the_lengths_in_a_line_rule_a_cause_out_and_say_where_to_look():
    e = metrics.bleu("The cat sat on the mat.", "The cat is on the mat.")
    line = "BLEU = 48.89 85.7/66.7/40.0/25.0 (BP = 1.000 ratio = 1.000 hyp_len = {} ref_len = 7)"
    assert len(metrics.why("48.89", e).causes) > len(metrics.why(line.format(7), e).causes) == 1
    assert "another text" in metrics.why(line.format(9), e).notes[0]
    line = str(sacrebleu.sentence_bleu("The cat sat on the mat.", ["A cat sat on a mat."]))
    assert "the references" in metrics.why(line, e).notes[0]


def test_a_partial_search_says_so_and_a_thorough_one_finishes_it(monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 1_000)
    e, shares = metrics.corpus_bleu(CANDIDATES[:8], REFERENCES[:8]), []
    typed = f"{sacrebleu.corpus_bleu(CANDIDATES[:8], [FIRST[:8]], tokenize='char').score:.5f}"
    partial = metrics.why(typed, e)
    assert (partial.kind, partial.untried > 0) == ("unexplained", True)
    assert "not finished" in partial.verdict
    assert "input is the same" not in partial.verdict
    whole = metrics.why(typed, e, thorough=True, progress=shares.append)
    assert (whole.untried, whole.causes[0].settings["tokenizer"]) == (0, "char")
    assert 0 < shares[0] < 0.1 < 0.9 < shares[-1] <= 1
    assert "input is the same" in metrics.why("0.123456", e, thorough=True).verdict


def test_the_command_offers_the_rest(monkeypatch, capsys):
    monkeypatch.setattr(search, "BUDGET", 1_000)
    command = ["bleu", "-c", FROGS[0], "-r", FROGS[1], "--why", "0.123456", "--format", "json"]
    found = []
    for flags in [], ["--thorough"]:
        assert main([*command, *flags]) == 0
        found.append(json.loads(capsys.readouterr().out)["why"])
    assert "--thorough" in found[0]["notes"][-1]
    assert (found[1]["untried"], found[1]["notes"]) == (0, [])


@pytest.mark.parametrize("as_line", [False, True])
def test_a_comparison_with_no_result_chosen_knows_sacrebleus_score(as_line):
    candidates = ["Frogs live in Peru.", "A toad.", "Nothing new.", "Peru has frogs.", FROGS[0]]
    score = sacrebleu.sentence_bleu(FROGS[0], [FROGS[1]])
    typed = str(score) if as_line else f"{score.score:.4f}"
    cause = metrics.why(typed, metrics.compare(candidates, FROGS[1])).causes[0]
    assert (cause.result, cause.settings["preset"]) == ("bleu4_5", "sacrebleu-sentence")
    assert cause.origin.inputs["candidate"] == FROGS[0]


def test_a_quick_search_pays_for_every_label_of_a_row():
    row = [f"aspect{n}+" for n in range(100)]
    e = metrics.aspects([row] * 20, [row[1:]] * 20)
    assert metrics.why("0.123456", e, quick=True).untried > 0
    assert metrics.why("0.123456", metrics.aspects([row[:2]], [row[:1]]), quick=True).untried == 0
