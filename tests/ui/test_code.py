"""The code that a page shows, run in a folder with the files that were uploaded."""

import csv
import io
import json
import math
import random
import re
from html import unescape
from statistics import fmean

import jiwer
import pytest
import sacrebleu
from nltk.translate.bleu_score import corpus_bleu
from rouge_score.rouge_scorer import RougeScorer
from sklearn import metrics as sklearn

from tests.snippets import PEERS, as_file, translations
from tests.support import VIEWS, html_of, run_page

OURS, FIRST, SECOND = translations(400)
LINES = {"output.txt": as_file(OURS), "gold.txt": as_file(FIRST)}
_rng = random.Random(2)
ACTUAL = _rng.choices(["ok", "spam", "scam"], k=400)
PREDICTED = [x if _rng.random() < 0.7 else _rng.choice(ACTUAL) for x in ACTUAL]
SCORES = [round(_rng.gauss(0.6 if x == "spam" else 0.4, 0.1), 3) for x in ACTUAL]


def as_table(delimiter=",", **columns):
    text = io.StringIO()
    rows = zip(*columns.values(), strict=True)
    csv.writer(text, delimiter=delimiter).writerows([columns, *rows])
    return text.getvalue().encode()


def as_json_lines(**columns):
    rows = zip(*columns.values(), strict=True)
    return as_file(json.dumps(dict(zip(columns, row, strict=True))) for row in rows)


def uploaded(page, files, **query):
    """The page with its code on show, once each file is in the next uploader."""
    app = run_page(page, ["export"], **query)
    for place, (name, data) in enumerate(files):
        app.file_uploader[place].set_value((name, data, "text/plain")).run()
    assert not app.exception, app.exception
    return app


def code_of(app):
    return app.code[-1].value


def sentence_of(app):
    return unescape(re.search(r">([^<]*The code uses [^<]*)<", html_of(app))[1])


def stated(app):
    """The numbers in brackets in the sentence above the code, each to the digits written."""
    written = re.findall(r"\((undefined|[−\d.,e-]+)\)", sentence_of(app))
    return [
        None
        if x == "undefined"
        else pytest.approx(float(x.replace("−", "-").replace(",", "")), 1e-4, 6e-5)
        for x in written
    ]


@pytest.fixture
def run_upload(run_code):
    """The code for these uploads and what it prints, which must be what the page says it does."""

    def run(page, files, **query):
        app = uploaded(page, files.items(), **query)
        code = code_of(app)
        assert all(repr(name) in code for name in files) and len(code) < 2_000, code
        printed = run_code(code, files)
        assert printed == stated(app)
        return code, printed

    return run


@pytest.mark.parametrize(("page", "query"), VIEWS, ids=str)
def test_the_code_of_every_page_prints_what_the_page_says(page, query, run_code):
    app = run_page(page, ["export"], **query)
    if not any("Export" in expander.label for expander in app.expander):
        assert page == "home"
        return
    numbers = stated(app)
    assert numbers
    # `make test-peers` runs the code for the libraries that are not installed here.
    if not any(f"uses {library} " in sentence_of(app) for library in PEERS):
        assert run_code(code_of(app))[: len(numbers)] == numbers


def test_400_lines_print_the_number_on_the_page_without_our_package(run_code):
    app = uploaded("corpus", LINES.items())
    assert "metric_explainer" not in code_of(app)
    assert re.search("folder.*“output.txt”.*“gold.txt”", sentence_of(app))
    [printed] = run_code(code_of(app), LINES)
    assert 0 < printed < 1
    assert f"{printed:.4f}" in html_of(app).partition("The code uses")[0]


@pytest.mark.parametrize(
    ("files", "is_plain"),
    [
        (LINES, True),
        ({"a.txt": as_file(OURS, end="\r\n"), "b.txt": as_file(FIRST)[:-1]}, True),
        ({"a.txt": as_file(OURS, "utf-16"), "b.txt": as_file(FIRST, "utf-8-sig")}, False),
        ({"set.csv": as_table(candidate=OURS, reference=FIRST)}, True),
        ({"set.tsv": as_table("\t", reference=FIRST, candidate=OURS)}, True),
        ({"set.jsonl": as_json_lines(candidate=OURS, references=[[x] for x in FIRST])}, True),
        ({"set.csv": as_table(";", candidate=OURS, reference=FIRST)}, False),
    ],
    ids=["lines", "windows", "utf-16", "csv", "tsv", "jsonl", "semicolons"],
)
def test_a_test_set_is_read_by_name(files, is_plain, run_upload):
    source = "lines" if len(files) == 2 else "table"
    code, printed = run_upload("corpus", files, source=source, preset="sacrebleu-corpus")
    assert printed == pytest.approx([sacrebleu.corpus_bleu(OURS, [FIRST]).score])
    assert ("metric_explainer" not in code) == is_plain


@pytest.mark.parametrize(("first_only", "sets"), [("false", [FIRST, SECOND]), ("true", [FIRST])])
def test_two_sets_of_references(first_only, sets, run_upload):
    files = {**LINES, "more.txt": as_file(SECOND)}
    query = {"reference_sets": 2, "first_reference": first_only, "preset": "sacrebleu-corpus"}
    _, printed = run_upload("corpus", files, **query)
    assert printed == pytest.approx([sacrebleu.corpus_bleu(OURS, sets).score])


def test_a_script_without_spaces_is_cut_by_our_tokenizer(run_upload):
    files = {"a.txt": as_file(["猫坐在垫子上"]), "b.txt": as_file(["猫坐在垫子下"])}
    code, printed = run_upload("corpus", files)
    assert "pip install" in code
    assert printed == pytest.approx([(5 / 6 * 4 / 5 * 3 / 4 * 2 / 3) ** 0.25])


def test_an_upload_beside_a_paste(run_upload):
    files = {"output.txt": as_file(OURS[:5])}
    _, printed = run_upload("corpus", files, references="\n".join(FIRST[:5]), metric="wer")
    assert printed == pytest.approx([f(FIRST[:5], OURS[:5]) for f in (jiwer.wer, jiwer.cer)])


def test_two_uploads_of_one_name_are_written_out(run_code):
    app = uploaded("corpus", [("test.txt", data) for data in LINES.values()], metric="wer")
    assert "test.txt" not in code_of(app)
    assert run_code(code_of(app))[0] == pytest.approx(jiwer.wer(FIRST, OURS))


def test_a_files_name_stays_text(run_upload):
    files = {"a'); import x # \"{x}\\ <b>.txt": as_file(OURS), "ü 猫.txt": as_file(FIRST)}
    _, printed = run_upload("corpus", files, metric="wer")
    assert printed[0] == pytest.approx(jiwer.wer(FIRST, OURS))


def test_an_nltk_user_gets_nltk_code_for_their_files_even_once_the_expander_is_closed(run_code):
    # Only nltk counts a 4-gram in a segment of one word.
    candidates, references = [*OURS[:5], "cat"], [*FIRST[:5], "cat"]
    theirs = corpus_bleu([[x.split()] for x in references], [x.split() for x in candidates])
    files = {"output.txt": as_file(candidates), "gold.txt": as_file(references)}
    app = uploaded("corpus", files.items(), why=repr(theirs))
    for is_open in True, False:
        app.session_state["corpus-expander-why"] = is_open
        code = code_of(app.run())
        assert "from nltk" in code and "output.txt" in code
        assert run_code(code, files) == pytest.approx([theirs])


@pytest.mark.parametrize("stem", [False, True])
def test_mean_rouge_in_rouge_score(run_upload, stem):
    settings = {"rouge_preset": "rouge-score", "rouge_stem": str(stem).lower()}
    code, printed = run_upload("corpus", LINES, result="mean_rougeL", **settings)
    assert f"use_stemmer={stem}" in code
    scorer = RougeScorer(["rougeL"], use_stemmer=stem)
    scores = [scorer.score(*pair)["rougeL"].fmeasure for pair in zip(FIRST, OURS, strict=True)]
    assert printed[-1] == pytest.approx(fmean(scores))


@pytest.mark.parametrize(
    ("data", "is_plain"),
    [
        (as_table(id=range(400), predicted=PREDICTED, actual=ACTUAL), True),
        (as_json_lines(actual=ACTUAL, predicted=PREDICTED), True),
        (as_table(actual=ACTUAL, predicted=[f" {label} " for label in PREDICTED]), False),
    ],
    ids=["csv", "jsonl", "padded"],
)
def test_labels(data, is_plain, run_upload):
    code, printed = run_upload("classes", {"labels.txt": data}, source="labels")
    macro = sklearn.precision_recall_fscore_support(ACTUAL, PREDICTED, average="macro")[:3]
    assert printed[:4] == pytest.approx([sklearn.accuracy_score(ACTUAL, PREDICTED), *macro])
    assert ("metric_explainer" not in code) == is_plain


@pytest.mark.parametrize("delimiter", ",;")
def test_the_columns_that_were_chosen_are_the_ones_read(delimiter, run_code):
    files = {"labels.csv": as_table(delimiter, actual=ACTUAL, predicted=PREDICTED)}
    app = uploaded("classes", files.items(), source="labels")
    for role, column in ("actual", "predicted"), ("predicted", "actual"):
        app.session_state["classes-expander-reading"] = True
        app.run().selectbox(key=f"classes-{role}").set_value(column)
        app.session_state["classes-expander-reading"] = True
    printed = run_code(code_of(app.run()), files)
    assert printed[1] == pytest.approx(sklearn.precision_score(PREDICTED, ACTUAL, average="macro"))


@pytest.mark.parametrize("delimiter", ",;")
def test_scores(delimiter, run_upload):
    actual = [int(label == "spam") for label in ACTUAL]
    files = {"scores.csv": as_table(delimiter, actual=actual, score=SCORES)}
    code, printed = run_upload("thresholds", files, source="own")
    assert printed[2] == pytest.approx(sklearn.f1_score(actual, [x >= 0.5 for x in SCORES]))
    assert printed[4] == pytest.approx(sklearn.roc_auc_score(actual, SCORES))
    assert ("metric_explainer" not in code) == (delimiter == ",")


def test_reviews(run_upload):
    gold, predicted = ["battery+", "screen-", "price+"], ["battery+", "screen-", "None"]
    files = {"reviews.csv": as_table(text="abc", gold=gold, predicted=predicted)}
    _, printed = run_upload("aspects", files, source="paste")
    assert printed[0] == pytest.approx(2 * 2 / (2 * 2 + 1))


def test_log_probabilities(run_upload):
    files = {"logprobs.txt": as_file(["-0.5", "-2.25", "-1"])}
    _, printed = run_upload("perplexity", files, source="sequence", entry="paste")
    assert printed == pytest.approx([math.exp(3.75 / 3)])
