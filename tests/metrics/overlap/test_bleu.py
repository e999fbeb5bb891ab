import math
import re
from fractions import Fraction

import pytest
from sacrebleu.metrics import BLEU

import metrics
from metrics.core.evidence import Highlights
from metrics.overlap.bleu.score import fixes
from metrics.text.tokenizers import split
from tests.support import random_pairs, recorded


@pytest.mark.parametrize("case", recorded("published"))
def test_the_papers_first_example(case):
    e = metrics.bleu(case["candidate"], case["references"])
    assert [e[f"p{n}"].value for n in (1, 2, 3, 4)] == [Fraction(p) for p in case["precisions"]]
    assert float(e["bleu"]) == pytest.approx(case["bleu"], abs=1e-6)


def test_textbook_agrees_with_unsmoothed_sacrebleu():
    for order in 2, 4:
        oracle = BLEU(tokenize="none", smooth_method="none", max_ngram_order=order)
        for candidate, references in random_pairs(150, shortest=4):
            theirs = oracle.corpus_score([candidate], [[text] for text in references])
            ours = metrics.bleu(candidate, references, max_order=order)
            assert float(ours["bleu"]) == pytest.approx(theirs.score / 100)


def test_the_highlighted_matches_are_the_numerator():
    for candidate, references in random_pairs(60, shortest=4):
        for stage in metrics.bleu(candidate, references).stages[1:5]:
            picture = stage.evidence[0]
            assert isinstance(picture, Highlights)
            ours, *theirs = (
                {
                    mark.link: [passage.tokens[i] for i in mark.positions]
                    for mark in passage.marks
                    if mark.state == "matched"
                }
                for passage in picture.passages
            )
            assert len(ours) == stage.steps[0].formula.operands[0].value == sum(map(len, theirs))
            assert ours == {link: words for found in theirs for link, words in found.items()}


def test_weights_of_zero_leave_an_order_out():
    for weights in [0.5, 0.5, 0, 0], "0.5, 0.5", "0,5 0,5", "(1/2,1/2,0,0)":
        e = metrics.bleu("the cat sat on the mat", ["the cat is on the mat"], weights=weights)
        assert float(e["bleu"]) == pytest.approx(math.sqrt(5 / 6 * 3 / 5))


@pytest.mark.parametrize(
    ("candidate", "reference", "cause"),
    [
        ("the cat sat on the mat", "the cat is on the mat", r"\b0 because\D*4\b"),
        ("in late March", "in late March", r"undefined.*candidate\D*3\b"),
        ("late in March", "in late March", "undefined because"),
    ],
)
def test_a_zero_names_its_order_and_every_fix_works(candidate, reference, cause):
    e = metrics.bleu(candidate, reference)
    assert re.search(cause, e.summary)
    assert len(fixes(e.detail)) == 2
    for changes in fixes(e.detail).values():
        assert float(metrics.bleu(candidate, reference, **changes)["bleu"]) > 0.1


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Don’t pay 3.50, or 1,250!", ["don't", "pay", "3.50", "or", "1,250"]),
        ("2024年销量。", ["2024", "年", "销", "量"]),
        ("コーヒーを", ["コ", "ー", "ヒ", "ー", "を"]),
        ("แมว", ["แ", "ม", "ว"]),
        ("Паром ушёл", ["паром", "ушёл"]),
        ("ذهبَ الولدُ؟", ["ذهبَ", "الولدُ"]),
        ("cafe\u0301 'Été' ❤️", ["café", "été"]),
    ],
)
def test_the_words_tokenizer_reads_any_script(text, tokens):
    assert split(text, "words", lowercase=True) == tokens


@pytest.mark.parametrize(
    ("candidate", "references", "settings", "cause"),
    [
        ("", ["a"], {}, "candidate is empty"),
        ("a", ["a b", "?!"], {}, "Reference 2.*no words"),
        ("a", [], {}, "no reference"),
        (["a"], ["a"], {}, "must be text"),
        ("a", ["a"], {"weights": "0 0"}, "above 0"),
        ("a", ["a"], {"weights": "0.5 0.5", "max_order": 3}, "2 weights.* 3 "),
        ("a", ["a"], {"preset": "moses"}, "preset .*one of"),
    ],
)
def test_bad_input_is_named(candidate, references, settings, cause):
    with pytest.raises(metrics.InputError, match=cause):
        metrics.bleu(candidate, references, **settings)


@pytest.mark.parametrize(("candidate", "reference"), [("", "a b c d"), ("a b c d", "")])
def test_an_allowed_empty_text_scores_as_it_does_in_a_test_set(candidate, reference):
    e = metrics.bleu(candidate, [reference], allow_empty=True)
    assert e["bleu"].value == metrics.corpus_bleu([candidate], [[reference]])["bleu"].value
    assert metrics.bleu(**e.inputs)["bleu"].value == e["bleu"].value


def test_the_first_step_defines_a_token_and_names_the_clipped_word():
    says = metrics.bleu("The the the cat.", "the cat and the dog").outline.stages[0].says
    assert "lowercased and split into tokens" in says
    assert "“the” 3 times, but the reference only 2 times, so its count is cut to 2" in says
