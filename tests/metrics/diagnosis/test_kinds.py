"""Numbers from real libraries, or from plain arithmetic, and the cause that `why` puts first."""

import math
import random
import re
from statistics import fmean

import jiwer
import numpy as np
import pytest
import sacrebleu
from nltk.tokenize import word_tokenize
from nltk.translate import bleu_score as nltk
from rouge_score.rouge_scorer import RougeScorer
from sklearn import metrics as sklearn

import metrics
from tests.support import noisy_test_set, recorded

OURS = "The old keeper didn't repaint the narrow stairs last spring, Anna said."
THEIRS = "the old keeper didn't paint the narrow stairs, in the spring or later, Anna said."
CANDIDATES, REFERENCES = noisy_test_set(12, words=9)
SMOOTHING = nltk.SmoothingFunction()


def likeliest(value, e, result=None):
    diagnosis = metrics.why(f"{value:.7g}", e, result=result)
    assert diagnosis.causes, diagnosis.verdict
    return diagnosis.causes[0]


@pytest.mark.parametrize("case", recorded("numbers"), ids=lambda case: case["kind"][:40])
def test_a_number_from_the_field_gets_its_cause(case):
    call = case["call"]
    e = getattr(metrics, call["function"])(*call["args"], **call["kwargs"])
    diagnosis = metrics.why(case["number"], e, result=case["result"])
    assert diagnosis.kind == "explained"
    assert re.search(case["cause"], diagnosis.causes[0].description, re.IGNORECASE)


def views(ours=OURS, theirs=THEIRS):
    """One pair on each page that scores its BLEU, with the pairs that the number covers."""
    return {
        "bleu": (metrics.bleu(ours, theirs), [(ours, theirs)]),
        "compare": (metrics.compare(["a lamp went out", ours], theirs), [(ours, theirs)]),
        "corpus": (
            metrics.corpus([ours, ours[:40]], [theirs, theirs]),
            [(ours, theirs), (ours[:40], theirs)],
        ),
    }


def by_nltk(pairs, cut=str.split, **options):
    references, candidates = [[cut(b)] for _, b in pairs], [cut(a) for a, _ in pairs]
    return nltk.corpus_bleu(references, candidates, **options)


def tokenized(text):
    return word_tokenize(text, preserve_line=True)


@pytest.mark.parametrize("page", ["bleu", "compare", "corpus"])
@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"weights": (0, 0, 1, 0)}, "only trigrams count"),
        ({"smoothing_function": SMOOTHING.method4}, "method4"),
        ({"smoothing_function": SMOOTHING.method5}, "method5"),
        ({"smoothing_function": SMOOTHING.method6}, "method6"),
        ({"smoothing_function": SMOOTHING.method7}, "method7"),
        ({"cut": tokenized}, "word_tokenize"),
        ({"cut": tokenized, "smoothing_function": SMOOTHING.method6}, "word_tokenize.*method6"),
        ({"cut": list}, "characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_nltk_can_be_told_to_do(page, options, says):
    e, pairs = views()[page]
    assert re.search(says, likeliest(by_nltk(pairs, **options), e).description)


@pytest.mark.parametrize("page", ["bleu", "compare", "corpus"])
@pytest.mark.parametrize(
    ("cut", "name"),
    [
        (lambda text: text.replace("keeper", "kee@@ per"), "BPE"),
        (lambda text: "▁" + text.replace(" ", " ▁").replace("keeper", "kee per"), "SentencePiece"),
        (lambda text: text.replace("keeper", "kee ##per"), "WordPiece"),
    ],
)
def test_subword_marks(page, cut, name):
    e, _ = views(cut(OURS))[page]
    pairs = views()[page][1]
    if page == "corpus":
        e = metrics.corpus([cut(a) for a, _ in pairs], [b for _, b in pairs])
    score = sacrebleu.corpus_bleu([a for a, _ in pairs], [[b for _, b in pairs]]).score
    assert f"{name} marks" in likeliest(score, e).description


def test_the_mean_of_smoothed_sentence_scores_over_characters():
    candidates, references = ["tea", *CANDIDATES], [["a teapot"], *REFERENCES]
    scores = [
        nltk.sentence_bleu([list(row[0])], list(text), smoothing_function=SMOOTHING.method3)
        for text, row in zip(candidates, references, strict=True)
    ]
    cause = likeliest(100 * fmean(scores), metrics.corpus(candidates, references))
    assert re.search("mean.*sentence.*characters.*smoothing = exp", cause.description)


def coco(precision, recall):
    return (1 + 1.2**2) * precision * recall / (recall + 1.2**2 * precision)


def test_coco_caption_takes_the_best_precision_and_the_best_recall_apart():
    # The first reference shares 4 of the candidate's 5 words; the second has 2 of its 3 found.
    ours, theirs = "a dog runs on sand", ["a big dog often runs far on wet grass", "the dog runs"]
    for e in metrics.rouge(ours, theirs), metrics.compare([ours, "cats"], theirs):
        assert "β = 1.2" in likeliest(coco(4 / 5, 2 / 3), e).description
    e = metrics.corpus([ours, "cats sleep"], [theirs, "two cats sleep"])
    cause = likeliest(fmean([coco(4 / 5, 2 / 3), coco(1, 2 / 3)]), e)
    assert (cause.result, "β = 1.2" in cause.description) == ("mean_rougeL", True)


@pytest.mark.parametrize(
    ("ours", "theirs", "says"),
    [
        ("η γάτα κοιμάται", "η γάτα τρώει", "Greek.*no word"),
        ("猫在睡觉", "猫在吃饭", "Chinese.*no word"),
        ("GPT пишет код сам", "GPT пишет 2 теста", "Cyrillic.*“пишет”.* not "),
        ("für die Tür", "für das Tor da", "accented.*“für”.*“f”.*“r”"),
    ],
)
def test_rouge_score_drops_letters(ours, theirs, says):
    score = RougeScorer(["rouge1"]).score(theirs, ours)["rouge1"].fmeasure
    for e, result in [
        (metrics.rouge(ours, theirs), "f1"),
        (metrics.compare([ours, theirs], theirs), "rouge1_1"),
        (metrics.corpus([ours], [theirs]), "mean_rouge1"),
    ]:
        cause = metrics.why(f"{score:.6f}", e, result=result).causes[0]
        assert re.search(says, cause.mechanism)
        assert "rouge-score" in cause.settings.values()


@pytest.mark.parametrize("stem", [False, True])
def test_the_mean_rouge_of_rouge_score(stem):
    candidates, references = ["went a cats dogs", *CANDIDATES], [["a went cat dog"], *REFERENCES]
    scorer = RougeScorer(["rougeL"], use_stemmer=stem)
    pairs = zip(references, candidates, strict=True)
    score = fmean(scorer.score_multi(*pair)["rougeL"].fmeasure for pair in pairs)
    cause = likeliest(score, metrics.corpus(candidates, references))
    assert cause.result == "mean_rougeL"
    applied = metrics.corpus(candidates, references, **cause.settings)
    assert float(applied["mean_rougeL"]) == pytest.approx(score)
    assert ("use_stemmer" in cause.mechanism) == stem


RNG = random.Random(5)
ACTUAL = [int(RNG.random() < 0.25) for _ in range(70)]
SCORES = [round(RNG.random() * 0.7 + 0.3 * label, 3) for label in ACTUAL]
DECIDED = [int(score >= 0.5) for score in SCORES]
GOLD = RNG.choices("abcd", [5, 3, 2, 1], k=70)
GUESSED = [label if RNG.random() < 0.6 else RNG.choice("abcd") for label in GOLD]
RANKED = metrics.thresholds(ACTUAL, SCORES)


@pytest.mark.parametrize(
    ("levels", "says"),
    [(np.arange(0, 1.1, 0.1), "11 recall"), (np.linspace(0, 1, 101), "101"), (None, "every point")],
)
def test_interpolated_average_precision(levels, says):
    precision, recall, _ = sklearn.precision_recall_curve(ACTUAL, SCORES)
    if levels is None:
        levels = np.arange(1, sum(ACTUAL) + 1) / sum(ACTUAL)
    score = fmean(precision[:-1][recall[:-1] >= level].max() for level in levels)
    assert re.search(f"interpolated.*{says}", likeliest(score, RANKED).description)


@pytest.mark.parametrize("result", ["macro_f1", "micro_f1", "weighted_recall", "macro_precision"])
@pytest.mark.parametrize("left_out", "ac")
def test_a_class_left_out_by_labels(left_out, result):
    average, _, name = result.partition("_")
    labels = sorted(set("abcd") - {left_out})
    score = getattr(sklearn, f"{name}_score")(GOLD, GUESSED, labels=labels, average=average)
    for named in result, None:
        cause = likeliest(score, metrics.classes(GOLD, GUESSED), named)
        assert f"the class “{left_out}” is left out" in cause.description


@pytest.mark.parametrize("name", ["precision", "recall", "f1"])
def test_the_first_class_taken_as_positive(name):
    score = getattr(sklearn, f"{name}_score")(ACTUAL, DECIDED, pos_label=0)
    counts = metrics.counts(**RANKED.detail.confusion.counts)
    for e in RANKED, counts, metrics.classes(ACTUAL, DECIDED):
        assert re.search("first class.*positive", likeliest(score, e).description)


def test_probabilities_passed_as_logits():
    # After a sigmoid every probability passes 0.5, so precision is the share of positives.
    assert "as logits" in likeliest(fmean(ACTUAL), RANKED, "precision").description
    # One word of 5,000 has the probability given, and the others share the rest evenly.
    given = [0.5, 0.25, 0.125]
    after = [math.exp(p) / (math.exp(p) + 4_999 * math.exp((1 - p) / 4_999)) for p in given]
    e = metrics.perplexity(probabilities=given)
    diagnosis = metrics.why(str(math.prod(after) ** (-1 / 3)), e)
    assert diagnosis.kind == "unexplained"
    assert "about 5,000 entries" in diagnosis.notes[0]


@pytest.mark.parametrize("power", [2, math.e, 10])
@pytest.mark.parametrize("base", [2, math.e, 10])
def test_every_mix_of_log_bases(power, base):
    given = [0.3, 0.07, 0.55]
    value = power ** -fmean(math.log(p, base) for p in given)
    diagnosis = metrics.why(f"{value:.6g}", metrics.perplexity(probabilities=given))
    if power == base:
        assert diagnosis.kind == "right"
    else:
        assert diagnosis.causes[0].description.startswith("mixed log bases")


def in_batches(size, score, *columns):
    starts = range(0, len(columns[0]), size)
    return [score(*(column[i : i + size] for column in columns)) for i in starts]


def _sacrebleu(candidates, references):
    return sacrebleu.corpus_bleu(candidates, [[row[0] for row in references]]).score


def _macro_f1(actual, predicted):
    return sklearn.f1_score(actual, predicted, average="macro", zero_division=0)


def _loss(texts):
    return -fmean(number for text in texts for number in text)


LOGPROBS = [[-3 * RNG.random() for _ in range(RNG.randint(2, 9))] for _ in range(10)]
SAID = [row[0] for row in REFERENCES]


@pytest.mark.parametrize(
    ("e", "size", "score", "columns"),
    [
        (metrics.classes(GOLD, GUESSED), 8, _macro_f1, (GOLD, GUESSED)),
        (metrics.classes(GOLD, GUESSED), 32, sklearn.accuracy_score, (GOLD, GUESSED)),
        (RANKED, 16, sklearn.f1_score, (ACTUAL, DECIDED)),
        (RANKED, 32, sklearn.roc_auc_score, (ACTUAL, SCORES)),
        (RANKED, 20, sklearn.average_precision_score, (ACTUAL, SCORES)),
        (metrics.corpus(CANDIDATES, REFERENCES), 4, _sacrebleu, (CANDIDATES, REFERENCES)),
        (metrics.corpus_wer(CANDIDATES, SAID), 8, jiwer.wer, (SAID, CANDIDATES)),
        (metrics.perplexity(logprobs=LOGPROBS), 4, lambda x: math.exp(_loss(x)), (LOGPROBS,)),
    ],
    ids=lambda value: getattr(value, "metric", ""),
)
def test_a_mean_over_batches(e, size, score, columns):
    cause = likeliest(fmean(in_batches(size, score, *columns)), e)
    assert re.search(rf"mean.*batches of {size}\b", cause.description)
    assert "weighted" not in cause.ways[0]


def test_other_means_over_batches():
    weighted = fmean(in_batches(32, _macro_f1, GOLD, GUESSED), weights=[32, 32, 6])
    cause = likeliest(weighted, metrics.classes(GOLD, GUESSED))
    assert re.search(r"batches of 32\b.*weighted", cause.description)
    value = math.exp(fmean(in_batches(4, _loss, LOGPROBS)))
    cause = likeliest(value, metrics.perplexity(logprobs=LOGPROBS))
    assert re.search(r"exp.*mean loss.*batches of 4\b", cause.description)
    # The first four texts hold three hits and a false alarm; the last two a hit and a miss.
    e = metrics.aspects(["a", "b", "a", "", "b", "a"], ["a", "b", "a", "b", "", "a"])
    assert "batches of 4 rows" in likeliest((6 / 7 + 2 / 3) / 2, e).description


def test_a_matrix_has_no_batches():
    value = fmean(in_batches(8, _macro_f1, GOLD, GUESSED))
    e = metrics.classes(**metrics.classes(GOLD, GUESSED).inputs)
    assert metrics.why(f"{value:.7f}", e).kind == "unexplained"


@pytest.mark.parametrize(
    ("prediction", "typed", "says"),
    [
        ("paris", "0", "“paris”.*?“Paris”.*?capitals"),
        ("Paris ", "0.0", "differ in spacing"),
        ("The Paris.", "0", "punctuation and articles"),
        ("It is Paris", "1", "anywhere inside the output"),
    ],
)
def test_other_rules_for_an_exact_match(prediction, typed, says):
    diagnosis = metrics.why(typed, metrics.exact_match(prediction, "Paris"), result="exact_match")
    assert len(re.findall(says, diagnosis.causes[0].description.split("; or ")[0])) == 1


def test_the_biased_pass_at_k_is_one_cause_and_is_not_right():
    e, typed = metrics.pass_at_k(n=20, c=4, k=3), f"{1 - 0.8**3:.4f}"
    [cause] = metrics.why(typed, e).causes
    assert "biased" in cause.ways[0]
    assert metrics.why(typed, e, result="shortcut").kind == "right"


@pytest.mark.parametrize(
    ("e", "value"),
    [
        (metrics.bleu(OURS, THEIRS), by_nltk([(OURS, THEIRS)], weights=(0.7, 0.2, 0.1))),
        (metrics.classes(GOLD, GUESSED), fmean(in_batches(7, _macro_f1, GOLD, GUESSED))),
        (metrics.classes(GOLD, GUESSED), fmean(in_batches(16, _macro_f1, GOLD, GUESSED)[:-1])),
        (
            metrics.classes(GOLD, GUESSED),
            sklearn.f1_score(GOLD, GUESSED, labels=["b", "c"], average="macro"),
        ),
    ],
    ids=["other weights", "another batch size", "a dropped last batch", "two classes left out"],
)
def test_what_the_manual_lists_as_unknown_gets_no_cause(e, value):
    diagnosis = metrics.why(f"{value:.7f}", e)
    assert (diagnosis.kind, diagnosis.untried) == ("unexplained", 0)


def test_an_exact_cause_comes_before_one_that_only_rounds_to_the_number():
    e = metrics.perplexity(logprobs=[-1.3, -1.3], tokens=["abcde", "fghij"])
    # The loss is 1.3, and the perplexity for each byte is exp(0.26) = 1.297.
    values = [cause.value for cause in metrics.why("1.3", e).causes]
    assert values[0] == pytest.approx(1.3)
    assert pytest.approx(1.29693, abs=1e-5) in values[1:]


def test_a_coarse_number_may_be_right_for_another_score_than_was_meant():
    e = metrics.counts(tp=3, fp=3, fn=2, tn=3)
    assert "say which score" in metrics.why("0.6", e).notes[-1]
    assert "say which score" not in metrics.why("0.6", e, result="recall").notes[-1]
