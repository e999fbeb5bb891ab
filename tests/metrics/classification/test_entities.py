import json
import random
import re

import pytest
from seqeval import metrics as seqeval
from seqeval import scheme as schemes
from sklearn.metrics import f1_score

import metrics
from metrics import InputError, practice
from metrics.classification.entities.formula import scores
from metrics.cli import main
from metrics.reproduce import reproduce
from tests.support import ROOT, printed_by, recorded

pytestmark = pytest.mark.filterwarnings("ignore:.*(ill-defined|empty slice|invalid value)")
KEYS = {"precision": "precision", "recall": "recall", "f1": "f1-score"}
PREFIXES = {"IOB2": "BI", "IOBES": "BIES", "BILOU": "BILU", "IOE2": "IE"}


def score(gold, predicted, **settings):
    """Sentences are parted by a slash."""
    sides = ([tags.split() for tags in side.split("/")] for side in (gold, predicted))
    return metrics.entities(*sides, **settings)


def assert_equals_report(e, report):
    """Where we say undefined, seqeval says 0."""
    ours = {kind: scores(counts) for kind, counts in e.detail.by_type().items()}
    assert {*ours, "micro avg", "macro avg", "weighted avg"} == report.keys()
    for kind, results in {**ours, "micro avg": e.results}.items():
        for key, theirs in KEYS.items():
            assert (results[key].float_or_none or 0) == pytest.approx(report[kind][theirs])
    if ours:
        assert float(e["macro_f1"]) == pytest.approx(report["macro avg"]["f1-score"])


@pytest.mark.parametrize("case", recorded("seqeval"), ids=lambda case: case["note"])
def test_recorded_values(case):
    for strict, mode in (False, "default"), (True, "strict_iob2"):
        e = metrics.entities(case["input"]["gold"], case["input"]["predicted"], strict=strict)
        assert_equals_report(e, case["expected"][mode])
        assert float(e["token_accuracy"]) == pytest.approx(case["expected"]["token_accuracy"])


def random_tags(rng, scheme):
    """Any tag may follow any other. The first sentence shows which scheme they are in."""
    prefixes = PREFIXES[scheme]
    tags = ["O", "O", *(f"{p}-{kind}" for p in prefixes for kind in ("PER", "WORK-OF-ART"))]
    actual = [rng.choices(tags, k=rng.randint(1, 9)) for _ in range(rng.randint(1, 5))]
    predicted = [[rng.choice(tags) if rng.random() < 0.3 else x for x in row] for row in actual]
    first = ["O", *(f"{prefix}-LOC" for prefix in prefixes), "O"]
    return [first, *actual], [first, *predicted]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("scheme", PREFIXES)
def test_it_equals_seqeval_on_random_tags(scheme, strict):
    rng = random.Random(5)
    options = {"mode": "strict", "scheme": getattr(schemes, scheme)} if strict else {}
    for _ in range(150):
        sides = random_tags(rng, scheme)
        e = metrics.entities(*sides, strict=strict)
        assert float(e["token_accuracy"]) == pytest.approx(seqeval.accuracy_score(*sides))
        if not strict:
            # Its default mode knows BILOU only by the letters of BIOES.
            sides = json.loads(json.dumps(sides).replace('"L-', '"E-').replace('"U-', '"S-'))
        assert_equals_report(e, seqeval.classification_report(*sides, output_dict=True, **options))
        other = metrics.entities(**e.inputs, strict=not strict)
        assert other.stage("modes").steps[strict].value == e["f1"].value


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("scheme", PREFIXES)
def test_the_snippet_gives_our_numbers_in_every_scheme(scheme, strict, capsys):
    e = metrics.entities(*random_tags(random.Random(9), scheme), strict=strict)
    found = reproduce(e)
    assert found.library == "seqeval"
    printed = [float(line[0]) for line in printed_by(found.code, capsys)]
    assert printed == pytest.approx([float(e[key]) for key in e.headline])


def test_each_span_has_a_mark_and_the_marks_are_the_counts():
    e = score("B-A I-A B-B B-A I-A I-A O B-A", "B-A I-A B-A B-A O B-B B-B O")
    assert e.detail.gold.marks == ["correct", "wrong type", "wrong boundary", "missed"]
    assert e.detail.predicted.marks == [
        "correct",
        "wrong type",
        *["wrong boundary"] * 2,
        "spurious",
    ]
    assert (e["precision"].counts, e["recall"].counts) == ((1, 5), (1, 4))


def test_a_strict_reading_draws_the_span_that_it_drops():
    e = score("B-A O", "I-A O", strict=True)
    assert [row[-1] for row in e.outline.picture[0].table.rows] == ["missed", "dropped"]


def test_undefined_is_not_zero():
    e = score("B-A O", "O O")
    assert (e["precision"].float_or_none, e["recall"].value, e["f1"].value) == (None, 0, 0)
    assert re.search(r"seqeval[^.]* 0\b", e.notes[0])
    assert not score("O", "O")["f1"].defined


@pytest.mark.parametrize(
    ("gold", "scheme"), [("I-A I-A B-A O I-B", "IOB1"), ("I-A E-A I-A O I-B", "IOE1")]
)
def test_the_older_schemes_are_read_leniently_and_refused_strictly(gold, scheme):
    e = score(gold, "I-A I-A I-A O I-B")
    assert (e["recall"].counts, e.stage("modes").steps[1].defined) == ((1, 3), False)
    assert scheme in e.notes[0]
    with pytest.raises(InputError, match=scheme):
        score(gold, gold, strict=True)


@pytest.mark.parametrize(
    ("gold", "predicted", "says"),
    [
        ("O / B-A O", "O / B-A", r"Sentence 2\b.* 2 .* 1 predicted"),
        ("O / O", "O", "2 sentences.* 1 .*predicted"),
        ("O / O", "O / PER", "sentence 2.*predicted.*“PER”.*type"),
        ("B-A M-A E-A", "O O O", "BMES"),
        ("PER-B", "O", "suffix"),
        ("0 3", "0 3", "label ids"),
        ("S-A", "U-A", "mix BIOES .* with BILOU"),
        ("", "", "no tags"),
    ],
)
def test_what_cannot_be_scored_is_named(gold, predicted, says):
    with pytest.raises(InputError, match=says):
        score(gold, predicted)


@pytest.mark.parametrize("tags", [["B-A", "O"], [[1, 2]], [[["O"]]], [[None]], [3]])
def test_other_shapes_are_refused(tags):
    with pytest.raises(InputError):
        metrics.entities(tags, tags)


def test_why_names_what_libraries_give():
    rng = random.Random(2)
    parts = [random_tags(rng, "IOB2") for _ in range(8)]
    actual, predicted = ([row for part in parts for row in part[side]] for side in (0, 1))
    flat = [[tag for row in side for tag in row] for side in (actual, predicted)]
    tags = sorted(set(flat[0]) - {"O"})
    e = metrics.entities(actual, predicted)
    for value, key, says in [
        (
            seqeval.f1_score(actual, predicted, mode="strict", scheme=schemes.IOB2),
            "f1",
            "strict = true",
        ),
        (seqeval.f1_score(actual, predicted, average="macro"), "f1", "unweighted mean over types"),
        (seqeval.f1_score(actual, predicted, average="weighted"), "f1", "weighted"),
        (seqeval.f1_score([flat[0]], [flat[1]]), "f1", "joined"),
        (seqeval.precision_score(predicted, actual), "precision", "swapped"),
        (f1_score(*flat, labels=tags, average="micro"), "f1", "each token is scored by its tag"),
        (f1_score(*flat, average="macro"), "f1", "macro average over tags, O included"),
        (f1_score(*flat, average="weighted"), "f1", "weighted average over tags"),
    ]:
        causes = metrics.why(f"{value:.6f}", e, result=key).causes
        assert says in " ".join(way for cause in causes for way in cause.ways)


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [("1/2", "once"), ("2/3", "wrong type"), ("1", "overlap"), ("3/5", "token accuracy")],
)
def test_practice_names_a_students_mistake(answer, mistake):
    # One found, one of the wrong type and one cut short, so F1 is 2/6.
    e = score("B-A B-A O B-B I-B", "B-A B-B O B-B O")
    task = practice.exercise("entities", 1)._replace(explanation=e)
    assert mistake in practice.mark(answer, task).causes[0].description


def test_the_command_scores_the_sample(capsys):
    sample = str(ROOT / "assets/samples/tags.txt")
    for flags, f1 in ([], 4 / 9), (["--strict"], 2 / 8):
        assert main(["entities", sample, "--format=json", *flags]) == 0
        assert json.loads(capsys.readouterr().out)["results"]["f1"]["value"] == pytest.approx(f1)


def test_an_f1_of_zero_beside_an_undefined_precision_is_explained():
    e = metrics.entities([["B-LOC", "O"]], [["O", "O"]])
    for text in e.stage("f1").says, e.stage("types").says, e.notes[0]:
        assert "undefined" in text
        assert "F1 is still 0" in text
