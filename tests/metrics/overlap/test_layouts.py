"""Lists of tokens and sacreBLEU's streams are scored rightly, asked about or refused."""

import json

import numpy as np
import pytest
import sacrebleu

import metrics
from metrics import InputError, Question
from metrics.cli import main
from tests.support import html_of, run_page

SHORT, LONG = "the ferry leaves at nine", "we took the early train to the coast on a day in May ."
CANDIDATES = ["the ferry leaves at nine today", "a storm closed the old harbour"]
FIRST = ["the ferry leaves at nine", "a storm closed the harbour"]
SECOND = ["the ferry goes at nine today", "the storm shut the old harbour"]
PAIRS = {metrics.bleu: "bleu", metrics.rouge: "f1", metrics.chrf: "chrf"}
TEST_SETS = {
    metrics.corpus: ("bleu", 1),
    metrics.corpus_bleu: ("bleu", 1),
    metrics.corpus_chrf: ("chrf", 1),
    metrics.corpus_wer: ("wer", 0),
}


def answers(score, *texts):
    with pytest.raises(Question) as asked:
        score(*texts)
    return [option.answer["references_as"] for option in asked.value.options]


@pytest.mark.parametrize("score", PAIRS)
@pytest.mark.parametrize("wrap", [list, tuple, np.array, iter])
def test_tokens_given_as_references_are_asked_about(score, wrap):
    assert answers(score, SHORT, wrap(SHORT.split())) == ["tokens", "texts"]
    assert answers(score, LONG, wrap(LONG.split())) == ["tokens"]
    assert score(LONG, wrap(LONG.split()), references_as="tokens")[PAIRS[score]].value == 1


def test_a_comparison_asks_too():
    assert answers(metrics.compare, CANDIDATES, SHORT.split()) == ["tokens", "texts"]
    assert (
        metrics.compare([SHORT, "no"], SHORT.split(), references_as="tokens")["bleu4_1"].value == 1
    )


def test_real_one_word_references_are_scored_when_they_are_said_to_be():
    e = metrics.chrf("colours", ["colour", "hue"], references_as="texts")
    theirs = sacrebleu.sentence_chrf("colours", ["colour", "hue"]).score
    assert float(e["chrf"]) == pytest.approx(theirs / 100)
    assert metrics.chrf(**e.inputs, **e.settings)["chrf"].value == e["chrf"].value


@pytest.mark.parametrize(
    ("candidate", "references", "precision"),
    [
        ("the ferry left", ["ferry", "the ferry has gone"], 2 / 3),
        ("the ferry left", ["ferry"], 1 / 3),
        ("今天天气很好", ["今天天气不错", "天气真的很好"], 1),
        # Nothing matches, whichever way it is read.
        ("the ferry left", ["boat", "ship"], 0),
    ],
)
def test_nothing_is_asked_about_honest_lists_or_readings_that_agree(
    candidate, references, precision
):
    assert float(metrics.bleu(candidate, references)["p1"]) == pytest.approx(precision)


def test_the_words_of_a_script_without_spaces_are_tokens():
    assert answers(metrics.bleu, "今天天气很好", ["今天", "天气", "很", "好"])[0] == "tokens"


@pytest.mark.parametrize("score", [*PAIRS, metrics.wer])
def test_nltks_token_lists_are_refused_with_advice(score):
    for texts in (SHORT.split(), SHORT), (SHORT, [SHORT.split()]), (SHORT.split(), [SHORT.split()]):
        with pytest.raises(InputError, match=r"' '\.join\(tokens\)"):
            score(*texts)
    with pytest.raises(InputError, match="tokens of one reference"):
        score(LONG, LONG.split())


@pytest.mark.parametrize("score", TEST_SETS)
def test_a_test_set_of_tokens(score):
    (key, best), tokens = TEST_SETS[score], [text.split() for text in FIRST]
    for texts in (FIRST, tokens), (tokens[0], tokens[0][::-1]):
        assert answers(score, *texts)[0] == "tokens"
    assert score(FIRST, tokens, references_as="tokens")[key].value == best
    assert score(tokens[0], tokens[0], references_as="tokens")[key].value == best
    for texts in (tokens, [[row] for row in tokens]), (tokens, tokens), (tokens, FIRST):
        with pytest.raises(InputError, match=r"Segment 1: .* ' '\.join\(tokens\)"):
            score(*texts)


@pytest.mark.parametrize(
    "streams", [[FIRST], [FIRST, SECOND], [FIRST, SECOND, ["the ferry is late", None]]]
)
def test_sacrebleus_streams(streams):
    assert answers(metrics.corpus_chrf, CANDIDATES, streams)[0] == "streams"
    e = metrics.corpus(CANDIDATES, streams, preset="sacrebleu-corpus", references_as="streams")
    assert float(e["bleu"]) == pytest.approx(sacrebleu.corpus_bleu(CANDIDATES, streams).score / 100)


@pytest.mark.parametrize("streams", [[FIRST], [FIRST, SECOND]])
def test_our_own_layout_is_not_asked_about_even_if_it_is_square(streams):
    theirs = pytest.approx(sacrebleu.corpus_chrf(CANDIDATES, streams).score / 100)
    rows = list(zip(*streams, strict=True))
    assert float(metrics.corpus_chrf(CANDIDATES, rows)["chrf"]) == theirs


def test_a_flat_list_has_one_reference_for_each_candidate():
    assert float(metrics.corpus_wer(CANDIDATES, FIRST)["wer"]) == 2 / 10
    with pytest.raises(InputError, match="1 candidates but 2"):
        metrics.corpus_bleu(CANDIDATES[:1], FIRST)


def test_flags_boxes_and_files_hold_whole_texts(tmp_path, capsys):
    for name, text in {"ours": "cat\ndog", "first": "cat\nhound", "second": "puss\npup"}.items():
        (tmp_path / name).write_text(text)
    files = [tmp_path / "ours", "-r", tmp_path / "first", "-r", tmp_path / "second"]
    for command, p1 in (
        (["bleu", "-c", "cat", "-r", "cat", "-r", "puss"], 1),
        (["corpus", *files], 0.5),
    ):
        assert main([*map(str, command), "--format", "json"]) == 0
        assert json.loads(capsys.readouterr().out)["results"]["p1"]["value"] == p1
    for page in "bleu", "rouge", "chrf", "compare":
        app = run_page(page, candidate="cat", reference="cat", reference2="puss")
        assert 'class="tiles"' in html_of(app)
