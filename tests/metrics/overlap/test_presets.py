"""Each preset against its library: live where we install it, else against recorded output."""

import pytest
import sacrebleu
from nltk.tokenize import word_tokenize
from nltk.translate import bleu_score as nltk
from rouge_score.rouge_scorer import RougeScorer

import metrics
from metrics.diagnosis.libraries import in_other_libraries
from tests.support import MESSY, printed_by, random_pairs, recorded, snippet

PAIRS = random_pairs(120, MESSY, longest=12) + random_pairs(60, longest=8)
NLTK_METHODS = {"tiny": "method0", "floor": "method1", "add-k": "method2", "exp": "method3"}
NLTK_METHODS |= {name: name for name in ("method4", "method5", "method7")}


def near(value):
    return pytest.approx(value, rel=1e-9, abs=1e-300)


@pytest.mark.parametrize("smoothing", ["exp", "none", "floor", "add-k"])
@pytest.mark.parametrize("tokenizer", ["13a", "intl", "zh", "char"])
def test_sacrebleu_on_sentences(tokenizer, smoothing):
    for preset, effective in ("sacrebleu-sentence", True), ("sacrebleu-corpus", False):
        oracle = sacrebleu.BLEU(
            tokenize=tokenizer, smooth_method=smoothing, effective_order=effective
        )
        for candidate, references in PAIRS:
            ours = metrics.bleu(
                candidate, references, preset=preset, tokenizer=tokenizer, smoothing=smoothing
            )
            theirs = oracle.corpus_score([candidate], [[text] for text in references])
            assert float(ours["bleu"]) == near(theirs.score / 100), (candidate, references)


@pytest.mark.parametrize("smoothing", NLTK_METHODS)
def test_nltk_on_sentences(smoothing):
    method = getattr(nltk.SmoothingFunction(), NLTK_METHODS[smoothing])
    for candidate, references in PAIRS:
        theirs = nltk.sentence_bleu(
            [r.split() for r in references], candidate.split(), smoothing_function=method
        )
        assert float(
            metrics.bleu(candidate, references, preset="nltk", smoothing=smoothing)["bleu"]
        ) == near(theirs)


def test_nltks_method6_wherever_nltk_does_not_refuse():
    method, compared = nltk.SmoothingFunction().method6, 0
    for candidate, references in random_pairs(60, ["a", "b", "c"], shortest=3):
        ours = metrics.bleu(candidate, references, preset="nltk", smoothing="method6")
        if ours.detail.tally.matches[2]:
            split = [r.split() for r in references], candidate.split()
            assert float(ours["bleu"]) == near(
                nltk.sentence_bleu(*split, smoothing_function=method)
            )
            compared += 1
    assert compared > 30


@pytest.mark.parametrize("order", [3, 4, 6])
@pytest.mark.parametrize("smoothing", ["method4", "method5", "method6", "method7"])
def test_nltks_later_methods_on_a_corpus(smoothing, order):
    candidates, references = zip(*random_pairs(20, ["a", "b", "c", "d"], shortest=3), strict=True)
    theirs = nltk.corpus_bleu(
        [[r.split() for r in row] for row in references],
        [c.split() for c in candidates],
        [1 / order] * order,
        getattr(nltk.SmoothingFunction(), smoothing),
    )
    settings = {"preset": "nltk", "smoothing": smoothing, "max_order": order}
    assert float(metrics.corpus(candidates, references, **settings)["bleu"]) == near(theirs)


def test_the_nltk_tokenizer_cuts_each_sentence_as_nltk_does():
    sentences = ['Dr. Lee can\'t pay $3.50, "sadly".', "She left (at noon).", "Why?"]
    theirs = [word for text in sentences for word in word_tokenize(text, preserve_line=True)]
    e = metrics.bleu(" ".join(sentences), "x", preset="nltk", tokenizer="nltk")
    assert list(e.detail.candidate.tokens) == theirs


def test_sacrebleu_and_nltk_on_a_corpus():
    candidates = ["", *(candidate for candidate, _ in PAIRS)]
    references = [["the cat", "a dog"], *([texts[0], texts[-1]] for _, texts in PAIRS)]
    references = [[text if text.strip() else "x" for text in texts] for texts in references]
    theirs = sacrebleu.corpus_bleu(candidates, list(zip(*references, strict=True))).score / 100
    assert float(
        metrics.corpus_bleu(candidates, references, preset="sacrebleu-corpus")["bleu"]
    ) == near(theirs)
    theirs = nltk.corpus_bleu(
        [[r.split() for r in row] for row in references], [c.split() for c in candidates]
    )
    assert float(metrics.corpus_bleu(candidates, references, preset="nltk")["bleu"]) == near(theirs)


@pytest.mark.parametrize("stem", [False, True])
@pytest.mark.parametrize("variant", ["1", "2", "L", "Lsum"])
def test_rouge_score(variant, stem):
    scorer = RougeScorer([f"rouge{variant}"], use_stemmer=stem)
    for candidate, references in PAIRS + random_pairs(100, ["a", "b", "c", "\n"], longest=25):
        [theirs] = scorer.score_multi(references, candidate).values()
        e = metrics.rouge(candidate, references, variant=variant, preset="rouge-score", stem=stem)
        assert [float(e[key]) for key in ("precision", "recall", "f1")] == pytest.approx(theirs)


@pytest.mark.parametrize("case", recorded("rouge155"), ids=lambda case: case["id"])
def test_the_perl_script(case):
    for field, several in ("expected", "pooled"), ("expected_best", "best-recall"):
        for name, theirs in case.get(field, {}).items():
            variant = name.removeprefix("rouge").removesuffix("-1.2")
            e = metrics.rouge(
                case["candidate"],
                case["references"],
                variant=variant,
                preset="perl",
                several=several,
            )
            ours = {key[0]: float(e[key]) for key in e.headline}
            assert ours == pytest.approx(theirs, abs=2e-5), (name, several)


RECORDED_CALLS = {
    "evaluate.bleu": {"preset": "evaluate"},
    "evaluate.bleu(smooth)": {"preset": "evaluate", "smoothing": "add-one"},
    "torchmetrics.bleu": {"preset": "torchmetrics"},
    "torchmetrics.bleu(smooth)": {"preset": "torchmetrics", "smoothing": "add-k"},
    "torchmetrics.sacre_bleu": {"preset": "torchmetrics", "tokenizer": "13a"},
}


@pytest.mark.parametrize("call", RECORDED_CALLS)
def test_evaluate_and_torchmetrics(call):
    cases = [case for case in recorded("libraries") if call in case["values"]]
    assert len(cases) >= 9
    for case in cases:
        e = metrics.bleu(**case["input"], **RECORDED_CALLS[call])
        assert float(e["bleu"]) == pytest.approx(case["values"][call], abs=1e-6), case["id"]


def test_other_libraries_name_the_setting_behind_each_gap():
    e = metrics.bleu("The cat sat on the mat.", "The cat is on the mat.")
    found = {preset: causes for preset, _, causes in in_other_libraries(e)}
    assert found["textbook"] == []
    assert found["sacrebleu-sentence"] == ["tokenizer = 13a (→ 0.4889)"]
    assert [cause[:16] for cause in found["nltk"]] == ["smoothing = tiny"]


def test_a_library_that_would_raise_is_said_to():
    found = in_other_libraries(metrics.bleu("we sail", [" "], preset="nltk"))
    assert "raises ZeroDivisionError" in next(x for x in found if x.preset == "evaluate").causes[0]


@pytest.mark.parametrize(
    ("settings", "scale"),
    [
        ({"preset": "sacrebleu-sentence"}, 100),
        ({"preset": "sacrebleu-corpus", "tokenizer": "zh", "lowercase": True}, 100),
        ({"preset": "nltk"}, 1),
        ({"max_order": 2}, 1),
        ({"weights": "0.7 0.3"}, 1),
    ],
)
def test_bleu_snippets_print_the_same_score(settings, scale, run_code):
    for pair in random_pairs(15, MESSY, shortest=8, longest=25):
        e = metrics.bleu(*pair, **settings)
        [printed] = run_code(snippet(e))
        assert printed / scale == pytest.approx(float(e["bleu"]), rel=1e-9, abs=1e-80)


@pytest.mark.parametrize("preset", ["textbook", "rouge-score"])
@pytest.mark.parametrize("variant", ["2", "L", "Lsum"])
def test_rouge_snippets_print_the_same_scores(variant, preset, capsys):
    for pair in random_pairs(10, MESSY, shortest=8, longest=25, references=1):
        e = metrics.rouge(*pair, variant=variant, preset=preset, stem=True)
        [printed] = printed_by(snippet(e), capsys)
        assert list(map(float, printed)) == pytest.approx([float(e[key]) for key in e.headline])


def test_the_corpus_snippet_prints_the_same_score(capsys):
    e = metrics.corpus(*zip(*random_pairs(30, MESSY, shortest=6), strict=True), max_order=2)
    [[printed]] = printed_by(snippet(e), capsys)
    assert float(printed) == near(float(e["bleu"]))
