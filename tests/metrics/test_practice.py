import json
import math
import re
import shutil
import subprocess
from collections import Counter
from fractions import Fraction

import jiwer
import pytest
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import BLEU, CHRF
from seqeval.metrics import f1_score as entity_f1
from seqeval.scheme import IOB2
from sklearn.metrics import ndcg_score, precision_recall_fscore_support

import metrics
from metrics import InputError, practice
from metrics.cli import main
from metrics.core.terms import as_term
from metrics.registry import record_of
from metrics.render import FORMATS
from tests.programs import skip_unless_ci

SHARES = [topic for topic in practice.TOPICS if topic not in ("calibration", "perplexity")]


def tasks(topic, count, levels=(1, 2)):
    numbers = range(1, count + 1)
    return [practice.exercise(topic, n, level=level) for level in levels for n in numbers]


def truth(task):
    return float(task.explanation[task.result])


def mistake_values(task):
    made = record_of(task.explanation).practice.wrong_answers(task.explanation, task.result)
    return [(says, as_term(gives).value) for says, gives in made if as_term(gives).defined]


def said(answer, task):
    return shown(practice.mark(answer, task))


def shown(marked):
    """All that a student is shown."""
    return " ".join([marked.verdict, *(c.description for c in marked.causes), *marked.notes])


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("topic", practice.TOPICS)
def test_exercises_vary_and_accept_their_own_answer(topic, level):
    made = tasks(topic, 40, [level])
    assert len({repr(task.given) for task in made}) > 35
    for task in made:
        value = float(task.explanation[task.result])
        assert value > 0
        assert practice.mark(f"{value:#.3g}", task).kind == "right"


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_the_sheet_has_no_answers_and_the_key_has(topic):
    for _, render, *_ in FORMATS.values():
        questions, key = (render(practice.sheet(topic, 3, 2, key=key)) for key in (False, True))
        assert "Exercise 4" in questions
        assert (questions.count("Answer:"), key.count("Answer:")) == (0, 2)


def numbers_on(sheet):
    return [int(stage.title.removeprefix("Exercise ")) for stage in sheet.stages]


def test_a_sheet_and_its_key_skip_an_exercise_that_repeats_another():
    seventh, ninth = (practice.exercise("bleu", number) for number in (7, 9))
    assert seventh.result == ninth.result
    assert seventh.explanation[ninth.result].value == ninth.explanation[ninth.result].value
    questions, key = (practice.sheet("bleu", 7, 3, key=key) for key in (False, True))
    assert numbers_on(questions) == numbers_on(key)
    assert len(numbers_on(key)) == 3
    assert numbers_on(key)[0] == 7
    assert 9 not in numbers_on(key)
    assert re.search("repeat.*left out", questions.summary)


def test_a_sheet_is_filled_even_if_its_topic_has_fewer_different_problems():
    numbers = numbers_on(practice.sheet("bleu", count=20))
    assert len(numbers) == 20
    assert numbers == sorted(set(numbers))


def test_a_number_keeps_its_exercise():
    """Homework is set by number, so this must hold in every process and every release."""
    task = practice.exercise("counts", "1")
    assert (task.result, task.explanation.detail.counts) == (
        "f1",
        {"tp": 16, "fn": 6, "fp": 5, "tn": 34},
    )


def by_scikit_learn(actual, predicted, question, **options):
    score = re.search("precision|recall|f1", question.lower())[0]
    scores = precision_recall_fscore_support(actual, predicted, **options)
    return scores[["precision", "recall", "f1"].index(score)]


def with_threshold(question, rows):
    at, positive = re.search(r"of ([\d.]+) or more is predicted “(\w+)”", question).groups()
    assert (positive, at) in rows
    assert len(rows) <= 10
    actual = [label == positive for label, _ in rows]
    predicted = [float(score) >= float(at) for _, score in rows]
    return by_scikit_learn(actual, predicted, question, average="binary")


def with_undefined_class(question, rows):
    cells = [(i, j, int(n)) for i, row in enumerate(rows) for j, n in enumerate(row[1:])]
    actual, predicted = zip(*((i, j) for i, j, n in cells for _ in range(n)), strict=True)
    average, fill = question.split()[2].lower(), int(re.search(r"count it as (\d)", question)[1])
    both = [
        by_scikit_learn(actual, predicted, question, average=average, zero_division=value)
        for value in (0, 1)
    ]
    assert both[0] != both[1]
    return both[fill]


def bleu_of_two(question, rows):
    candidate, *references = (text for _, text in rows)
    found = BLEU(max_ngram_order=2, smooth_method="none").corpus_score(
        [candidate], [[text] for text in references]
    )
    assert len(references) == 2
    assert found.bp < 1
    return found.score / 100


def rouge_of_two(question, rows):
    candidate, *references = (text for _, text in rows)
    variant = re.search(r"ROUGE-(\w)", question)[1]
    assert len(references) == 2
    if "higher F1" in question:
        name = f"rouge{variant}"
        return RougeScorer([name]).score_multi(references, candidate)[name].fmeasure
    ours, *theirs = (
        Counter(zip(*(text.split()[i:] for i in range(int(variant))), strict=False))
        for text in (candidate, *references)
    )
    return sum((ours & one).total() for one in theirs) / sum(one.total() for one in theirs)


def chrf_of_two(question, rows):
    candidate, *references = (text for _, text in rows)
    return CHRF(char_order=2).sentence_score(candidate, references).score / 100


def pooled_wer(question, rows):
    texts = [text for _, text in rows]
    return jiwer.wer(texts[1::2], texts[::2])


def by_seqeval(question, rows):
    actual, predicted = (
        [[row[side] for row in rows if row[0] == n] for n in "12"] for side in (2, 3)
    )
    both = [entity_f1(actual, predicted, mode=mode, scheme=IOB2) for mode in (None, "strict")]
    assert both[0] != both[1]
    return both["strictly" in question]


def ece_of_two_bins(question, rows):
    errors = [
        (float(p), float(p) - (f"“{label}” as the positive" in question)) for label, p in rows
    ]
    bins = ([error for p, error in errors if (p <= 0.5) == is_low] for is_low in (True, False))
    return sum(abs(sum(errors)) for errors in bins) / len(rows)


def pooled_perplexity(question, rows):
    return math.prod(2 ** int(log.lstrip("−")) for *_, log in rows) ** (1 / len(rows))


def ndcg_by_scikit_learn(question, rows):
    # The item that was never retrieved is the last row, which is below any cut-off that is asked.
    grades = [int(grade) for _, grade in rows]
    k = int(re.search(r"nDCG at (\d)", question)[1])
    return ndcg_score([grades], [range(len(grades), 0, -1)], k=k)


def rescaled_bertscore(question, rows):
    matrix = [[float(cell) for cell in row[1:]] for row in rows]
    p, r = (sum(map(max, side)) / len(side) for side in (matrix, list(zip(*matrix, strict=True))))
    baseline = float(re.search(r"b = (0\.\d)", question)[1])
    return (2 * p * r / (p + r) - baseline) / (1 - baseline)


def by_case(question, rows):
    actual, predicted = ([set(row[i].split(", ")) - {"none"} for row in rows] for i in (1, 2))
    labels = sorted(set().union(*actual, *predicted))
    grids = ([[x in case for x in labels] for case in side] for side in (actual, predicted))
    return by_scikit_learn(*grids, question, average="samples", zero_division=int(question[-2]))


ORACLES = {
    "counts": with_threshold,
    "multilabel": by_case,
    "classes": with_undefined_class,
    "calibration": ece_of_two_bins,
    "entities": by_seqeval,
    "bleu": bleu_of_two,
    "rouge": rouge_of_two,
    "chrf": chrf_of_two,
    "wer": pooled_wer,
    "bertscore": rescaled_bertscore,
    "perplexity": pooled_perplexity,
    "ranking": ndcg_by_scikit_learn,
}


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_a_harder_answer_follows_from_what_the_student_is_shown(topic):
    for task in tasks(topic, 100, [2]):
        assert truth(task) == pytest.approx(ORACLES[topic](task.question, task.given.rows))


def test_a_harder_number_keeps_its_exercise():
    answers = {topic: truth(practice.exercise(topic, 1, level=2)) for topic in practice.TOPICS}
    assert answers == pytest.approx(
        {
            "counts": 6 / 10,
            "classes": (8 / 10 + 5 / 10 + 0) / 3,
            "multilabel": (2 / 3 + 1 / 2 + 1 + 0 + 4 / 5) / 5,
            # The bins have 3 and 1 positives, and their probabilities add up to 1.4 and 1.5.
            "calibration": (3 - 1.4 + 1.5 - 1) / 6,
            "entities": 2 * 4 / (2 * 4 + 3 + 2),
            "bleu": math.exp(1 - 8 / 7) * math.sqrt(6 / 7 * 3 / 6),
            "rouge": 9 / 17,
            # P = (4/8 + 3/7) / 2 and R = (4/5 + 3/4) / 2
            "chrf": 5 * (13 / 28) * (31 / 40) / (4 * 13 / 28 + 31 / 40),
            "wer": 6 / 10,
            # P = (0.8 + 0.8 + 0.8 + 0.2) / 4, R = 0.8 and b = 0.4
            "bertscore": (2 * 0.65 * 0.8 / 1.45 - 0.4) / 0.6,
            "perplexity": 2 ** (19 / 6),
            "ranking": (2 + 3 / math.log2(3) + 2 / 2 + 1 / math.log2(5))
            / (3 + 2 / math.log2(3) + 2 / 2 + 2 / math.log2(5)),
        }
    )


@pytest.mark.parametrize("level", [0, 3, "hard"])
def test_an_unknown_level_is_refused(level):
    with pytest.raises(InputError, match="The level"):
        practice.sheet("bleu", level=level)


def test_the_command_takes_a_level(capsys):
    assert main(["practice", "rouge", "--level", "2", "--count", "3"]) == 0
    assert capsys.readouterr().out.count("Reference 2") == 3


@pytest.mark.parametrize(
    ("topic", "level", "answer", "mistake"),
    [
        ("counts", 1, str((Fraction(16, 21) + Fraction(16, 22)) / 2), "arithmetic mean"),
        ("counts", 1, "16/22", "stopped.*recall"),
        ("counts", 2, "4/9", "equals the threshold"),
        ("classes", 2, "13/20", "left “bird” out"),
        ("classes", 2, "23/30", "“bird” as 1"),
        ("classes", 2, "undefined", "average.*undefined"),
        ("bleu", 2, f"{math.sqrt(3 / 7):.3f}", "left out.*penalty|penalty.*left out"),
        ("bleu", 2, f"{87.5 * math.sqrt(3 / 7):.1f}", "plain ratio"),
        ("rouge", 2, "5/8", "only the better reference"),
        ("wer", 2, "15/16", "averaged the sentences"),
        ("wer", 2, "6", "did not divide"),
        ("perplexity", 2, f"{(2**2.5 + 2**4.5) / 2:.1f}", "averaged the sentences"),
        ("perplexity", 2, f"{math.exp(19 / 6):.1f}", "base-2 logarithms with e"),
    ],
)
def test_a_mistake_is_named_first(topic, level, answer, mistake):
    marked = practice.mark(answer, practice.exercise(topic, 1, level=level))
    assert re.search(mistake, marked.causes[0].description)


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_a_wrong_answer_is_told_no_count_and_no_score(topic):
    constants = r"(ROUGE|BLEU|base)-\d+|F1|(reference|as|below|with) \d+|0 to 1(00)?"
    for task in tasks(topic, 6):
        for says, value in mistake_values(task):
            if not math.isclose(value, truth(task)):
                text = said(str(value), task)
                assert says in text
                assert not re.search(r"\d", re.sub(constants, "", text)), text
        for answer in "0.0123", "-4", "98765", f"{truth(task) * 1.004:.5f}":
            assert f"{truth(task):.4f}"[:4] not in said(answer, task)


def asking(e, key):
    return practice.exercise("counts", 1)._replace(explanation=e, result=key)


def test_an_exact_mistake_comes_before_one_that_rounds_to_the_answer():
    # Precision, 20/27 ≈ 0.74, is listed before accuracy, which is 0.74 exactly.
    task = asking(metrics.counts(tp=20, fp=7, fn=19, tn=54), "recall")
    assert [c.description[:20] for c in practice.mark("0.74", task).causes] == [
        "That is the accuracy"
    ]
    assert "gives the precision" in said("0.741", task)


def test_an_exact_mistake_comes_before_a_rough_match_with_the_truth():
    task = asking(metrics.counts(tp=200, fp=49, fn=50, tn=7), "precision")
    assert "gives the recall" in said("0.8", task)


def test_a_students_mistake_comes_before_a_library_that_matches():
    task = practice.exercise("bleu", 1, level=2)
    answer = f"{math.sqrt(3 / 7):.4f}"
    assert "the defaults of evaluate" in metrics.why(answer, task.explanation).causes[0].ways
    assert "brevity penalty" in said(answer, task)
    assert "evaluate" not in said(answer, task)


def test_a_setting_is_named_when_no_students_mistake_fits():
    task = practice.exercise("bleu", 1, level=2)
    smoothed = math.exp(1 - 8 / 7) * math.sqrt(7 / 8 * 4 / 7)
    assert "smoothing = add-one" in said(f"{smoothed:.4f}", task)


@pytest.mark.parametrize("topic", SHARES)
def test_80_and_80_percent_get_the_verdict_of_0_8(topic):
    kinds = Counter()
    for task in tasks(topic, 15):
        wrong = [float(value) for _, value in mistake_values(task) if 0.1 < value < 1]
        for value in truth(task), wrong[0], 0.8:
            for places in 2, 3:
                share, scaled = (
                    f"{value:.{places}f}",
                    f"{100 * round(value, places):.{places - 2}f}",
                )
                answers = {share, scaled, f"{scaled}%", share.rstrip("0") if places == 2 else share}
                marks = {x: practice.mark(x, task) for x in answers}
                assert len({shown(marks[x]).removeprefix(x) for x in answers}) == 1, answers
                kinds[marks[scaled].kind] += 1
    assert kinds.keys() == {"right", "explained", "unexplained"}


def test_only_a_share_may_be_given_out_of_100():
    assert (
        practice.mark("80", asking(metrics.counts(tp=8, fp=2, fn=1, tn=1), "precision")).kind
        == "right"
    )
    assert (
        practice.mark("400", asking(metrics.perplexity(probabilities=[0.25]), "perplexity")).kind
        != "right"
    )


@pytest.mark.parametrize("name", ["html", "latex", "markdown", "text"])
def test_an_item_has_one_number_and_a_question_has_an_answer_line(name):
    questions, key = (
        FORMATS[name].render(practice.sheet("wer", 11, 2, key)) for key in (False, True)
    )
    for text in questions, key:
        assert re.findall(r"(?m)(?:^|## |\*\{|<h2>)Exercise (\d+)", text) == ["11", "12"]
    assert (questions.count("Your answer:"), key.count("Your answer:")) == (2, 0)


def test_the_key_shows_an_undefined_step_once():
    [item] = json.loads(FORMATS["json"].render(practice.sheet("classes", 1, 1, True, level=2)))[
        "steps"
    ]
    assert [formula["value"] for formula in item["formulas"]].count(None) == 1


@pytest.mark.parametrize("key", [False, True])
@pytest.mark.parametrize("topic", practice.TOPICS)
@pytest.mark.integration
def test_a_harder_sheet_compiles(topic, key, tmp_path):
    if not shutil.which("pdflatex"):
        skip_unless_ci("the LaTeX tests need pdflatex (sudo apt install texlive-latex-base)")
    source = FORMATS["latex"].render(practice.sheet(topic, key=key, level=2))
    (tmp_path / "sheet.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "sheet.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
